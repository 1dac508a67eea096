"""Where members' phones can find this site."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

MOST_SITES = 4  # a visitor can name any host, and each is more to print
_noted: list[str] = []


def site_address(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def note_site(site: str) -> None:
    if site not in _noted and len(_noted) < MOST_SITES:
        _noted.append(site)


def known_sites() -> list[str]:
    """What `site_address` is likely to give, for work that has no request."""
    return [settings.PUBLIC_URL] if settings.PUBLIC_URL else _noted[:]


def is_this_computer_only(site: str) -> bool:
    host = (urlsplit(site).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
