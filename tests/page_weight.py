"""What a first visit to a page downloads."""

import gzip
import re
from urllib.parse import urljoin

LIMIT = 100_000
_ASSET = re.compile(
    r'<link [^>]*href="([^"]+)"|<(?:script|img) [^>]*src="([^"]+)"'
    r'|url\("([^"]+)"\)|(?:from|import) "(\.[^"]+)"'
)


def result_pages(session, pair):
    """`session` is its path, and `pair` the id of one that played board 1."""
    pages = {"ranking": "", "recap": "recap/", "traveller": "boards/1/"}
    pages |= {"scorecard": f"pairs/{pair}/", "working": f"pairs/{pair}/why/1/"}
    return {name: session + path for name, path in pages.items()}


def downloads(fetch, page):
    """The size of the page and of each asset. `fetch` gives a path's body as it is sent."""
    sizes, waiting = {}, [page]
    while waiting:
        if (path := waiting.pop()) in sizes:
            continue
        body = fetch(path)
        sizes[path] = len(body)
        if path == page or path.endswith((".css", ".js")):
            text = (gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode()
            named = ("".join(groups) for groups in _ASSET.findall(text))
            waiting += [urljoin(path, name) for name in named if not name.startswith("data:")]
    return sizes
