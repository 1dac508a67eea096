"""HTML to PDF, with nothing fetched but the packaged styles and fonts."""

import mimetypes
import threading
from pathlib import Path
from typing import Any

from django.conf import settings

BASE = "https://sheets.invalid"

# Pango and its font cache are not safe to use from two threads at once.
_one_at_a_time = threading.Lock()


class PdfUnavailable(Exception):
    def __init__(self) -> None:
        super().__init__(
            "Print this from your browser. For ready-made PDFs, install Pango where clubscore "
            "runs: “apt install libpango-1.0-0 libpangoft2-1.0-0” on Debian or Ubuntu, "
            "“brew install pango” on a Mac, or the MSYS2 package mingw-w64-x86_64-pango on Windows."
        )


def packaged_file(url: str) -> Path:
    folder = Path(settings.STATICFILES_DIRS[0]).resolve()
    prefix = f"{BASE}{settings.STATIC_URL}"
    path = (folder / url.removeprefix(prefix)).resolve()
    if not (url.startswith(prefix) and path.is_relative_to(folder)):
        raise ValueError(f"A sheet may not fetch {url}")
    return path


def to_pdf(html: str) -> bytes:
    try:
        from weasyprint import HTML
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher, URLFetcherResponse
    except (ImportError, OSError) as error:  # without Pango it is an OSError
        raise PdfUnavailable from error

    class PackagedFiles(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            kind = mimetypes.guess_type(url)[0] or "application/octet-stream"
            return URLFetcherResponse(url, packaged_file(url).read_bytes(), {"Content-Type": kind})

    with _one_at_a_time:
        document = HTML(string=html, base_url=BASE, url_fetcher=PackagedFiles())
        return bytes(document.write_pdf(font_config=FontConfiguration()))
