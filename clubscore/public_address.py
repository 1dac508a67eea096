"""CLUBSCORE_URL and CLUBSCORE_PROXY: where the public finds the site, and who passes them on."""

import os
from ipaddress import ip_address

from scoring.bridge.refusal import Refusal
from scoring.formats.site import read_site


def public_url() -> str:
    """As a browser writes an origin, or empty."""
    given = os.environ.get("CLUBSCORE_URL", "").strip()
    if not given:
        return ""
    if not (site := read_site(given)):
        raise Refusal(
            f"CLUBSCORE_URL is “{given}”. It must be http:// or https://, a host name in plain "
            "letters and perhaps a port, with no path: https://scores.example.org"
        )
    return site


def trusted_proxy(url: str) -> str:
    """clubscore has no TLS of its own, so an https address means a proxy: here, unless told."""
    given = os.environ.get("CLUBSCORE_PROXY", "").strip()
    if not given:
        return "127.0.0.1" if url.startswith("https:") else ""
    try:
        return given if given == "*" else str(ip_address(given))
    except ValueError:
        raise Refusal(
            f"CLUBSCORE_PROXY is “{given}”. It must be the proxy's IP address, or * for any."
        ) from None
