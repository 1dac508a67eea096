"""A site's address: a scheme, a host and perhaps a port."""

import re
from urllib.parse import urlsplit

SITE_EXAMPLE = "http://192.168.0.10:8000"
_SITE = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/*")
_USUAL_PORTS = {"http": 80, "https": 443}


def read_site(text: str) -> str | None:
    """As a browser writes an origin."""
    match = _SITE.fullmatch(text.lower())
    if not match or int(match[3] or 0) > 65535:
        return None
    scheme, host, port = match.groups()
    try:
        urlsplit(match[0])
    except ValueError:  # what is in the brackets is no IPv6 address
        return None
    is_usual = not port or int(port) == _USUAL_PORTS[scheme]
    return f"{scheme}://{host}" if is_usual else f"{scheme}://{host}:{int(port)}"
