"""The program that PDFs are made in: HTML in, a PDF out, with nothing fetched but packaged files.

A club's badge comes inside the HTML.

It is run by its path, and imports nothing of ours. It ends when its input does, even in the middle
of a sheet, so it cannot outlive the server.
"""

import base64
import gc
import mimetypes
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

BASE = "https://sheets.invalid"
NO_PANGO = b"no Pango"
_LENGTH_BYTES = 8
_BADGE = "data:image/png;base64,"


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(length)
    if not message or len(message) < length:
        raise EOFError
    return message


def packaged_file(url: str, static_url: str, folder: Path) -> Path:
    prefix = BASE + static_url
    path = (folder / url.removeprefix(prefix)).resolve()
    if not (url.startswith(prefix) and path.is_relative_to(folder.resolve())):
        raise ValueError(f"A sheet may not fetch {url}")
    return path


def fetched(url: str, static_url: str, folder: Path) -> bytes:
    if url.startswith(_BADGE):
        return base64.b64decode(url.removeprefix(_BADGE))
    return packaged_file(url, static_url, folder).read_bytes()


def _converter(static_url: str, folder: Path) -> Callable[[bytes], bytes]:
    try:
        from weasyprint import CSS, HTML
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher, URLFetcherResponse
    except (ImportError, OSError):  # without Pango it is an OSError
        return lambda _: NO_PANGO

    class PackagedFiles(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            kind = mimetypes.guess_type(url)[0] or "application/octet-stream"
            content = fetched(url, static_url, folder)
            return URLFetcherResponse(url, content, {"Content-Type": kind})

    fetcher, fonts = PackagedFiles(), FontConfiguration()

    @cache
    def stylesheet(path: str) -> Any:
        return CSS(url=BASE + path, url_fetcher=fetcher, font_config=fonts)

    def convert(html: bytes) -> bytes:
        document = HTML(string=html.decode(), base_url=BASE, url_fetcher=fetcher)
        # Taken out of the page, so that each stylesheet and font is parsed only once.
        head = document.etree_element.find("head")
        styles = []
        for link in head.findall("link[@rel='stylesheet']"):
            head.remove(link)
            styles.append(stylesheet(link.get("href")))
        return bytes(document.write_pdf(stylesheets=styles, font_config=fonts))

    return convert


def _listen(waiting: SimpleQueue[bytes]) -> None:
    try:
        with os.fdopen(os.dup(sys.stdin.fileno()), "rb") as pipe:
            while True:
                waiting.put(receive(pipe))
    finally:
        os._exit(0)


def main(static_url: str, folder: str, niceness: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the server's Ctrl-C reaches here too
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(int(niceness))
    answers = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # WeasyPrint prints its advice when Pango is missing
        convert = _converter(static_url, Path(folder))
        waiting: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_listen, args=[waiting], daemon=True).start()
        # A layout's boxes live until it ends, so looking for garbage sooner only costs time.
        gc.freeze()
        gc.set_threshold(500_000)
        while True:
            send(answers, convert(waiting.get()))
            gc.collect()


if __name__ == "__main__":
    # CPython keeps calls in 16 kB blocks, and maps a new one each time a call crosses the edge of
    # the last. A table's cells are laid out just there, which cost a third of a recap's time.
    # Asking for one huge frame gets a block with room for every call beneath it.
    main.__code__ = main.__code__.replace(co_stacksize=2**16)
    main(*sys.argv[1:])
