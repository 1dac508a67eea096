# What bin/start and bin/test share. They set $root, then source this file.

venv="$root/.venv"

say() { printf '%s\n' "$*" >&2; }

# Installs Debian packages, if that can be done without asking for a password.
apt_install() {
  command -v apt-get >/dev/null || return 1
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || return 1
    apt=(sudo -n "${apt[@]}")
  fi
  say "Installing $*..."
  # One broken source fails the update, though the others may still serve.
  "${apt[@]}" update >/dev/null || true
  "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

# Says how to install something: its Debian, Fedora and Homebrew packages.
advise() {
  say "  Debian, Ubuntu:  sudo apt-get install $1"
  say "  Fedora:          sudo dnf install $2"
  say "  macOS:           brew install $3"
}

is_new_enough() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

find_python() {
  local name
  for name in ${PYTHON:+"$PYTHON"} python3 python3.{14,13,12,11} python; do
    if is_new_enough "$name"; then
      command -v "$name"
      return
    fi
  done
  say "clubscore needs Python 3.11 or later. Install it, or set PYTHON to its path."
  advise "python3 python3-venv" python3 python
  return 1
}

ensure_venv() {
  # A virtual environment does not survive being moved, or the loss of its Python.
  if is_new_enough "$venv/bin/python" && "$venv/bin/pip" --version >/dev/null 2>&1; then
    return
  fi
  local python package
  python=$(find_python)
  if ! "$python" -c 'import ensurepip, venv' 2>/dev/null; then
    package=$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
    apt_install "$package" || {
      say "Python cannot make a virtual environment. Run: sudo apt-get install $package"
      return 1
    }
  fi
  say "Making a virtual environment in $venv..."
  "$python" -m venv --clear "$venv"
}

# Installs the project, with the extra named if any, unless pyproject.toml is as it was last time.
ensure_installed() {
  local extra=${1:-}
  ensure_venv
  local stamp="$venv/installed${extra:+-$extra}"
  if [ "$(cat "$stamp" 2>/dev/null)" != "$(what_is_wanted)" ]; then
    say "Installing clubscore and what it needs..."
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
      --editable "$root${extra:+[$extra]}" >&2
    what_is_wanted | tee "$stamp" >"$venv/installed"
  fi
}

what_is_wanted() {
  echo "# $root"
  cat "$root/pyproject.toml"
}

has_pango() { "$venv/bin/python" -c 'import weasyprint' >/dev/null 2>&1; }

ensure_pango() {
  local packages=(libpango-1.0-0 libpangoft2-1.0-0)
  has_pango && return
  # Apart from the others, since older systems lack it and WeasyPrint can still do without.
  if apt_install "${packages[@]}"; then
    apt_install libharfbuzz-subset0 || true
    has_pango && return
  fi
  say "PDFs need the Pango library, which is missing. To install it:"
  advise "${packages[*]} libharfbuzz-subset0" "pango harfbuzz" "pango harfbuzz"
  return 1
}

# Exports its path as CHROMIUM, where the browser tests look first.
find_chromium() {
  local name
  for name in ${CHROMIUM:+"$CHROMIUM"} chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" \
    /Applications/Chromium.app/Contents/MacOS/Chromium; do
    if command -v "$name" >/dev/null; then
      CHROMIUM=$(command -v "$name")
      export CHROMIUM
      return
    fi
  done
  return 1
}

ensure_chromium() {
  find_chromium && return
  apt_install chromium && find_chromium && return
  say "The browser tests need Chromium or Chrome. Set CHROMIUM to its path, or install it:"
  advise chromium chromium "--cask google-chrome"
  return 1
}
