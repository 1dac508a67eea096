"""Reading a response as a visitor would."""

import html
import re
from io import BytesIO

from pypdf import PdfReader


def text_of(markup):
    markup = markup if isinstance(markup, str) else markup.content.decode()
    spaced = re.sub(r"</?(?:t[dhr]|p|div|li|h\d|br)\b[^>]*>", " ", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", spaced)).split())


def table_rows(response):
    """Each row's cells as a wide screen shows them."""
    page = re.sub(r"<(td|th|span)[^>]*\bslim\b[^>]*>.*?</\1>", "", response.content.decode())
    return [
        [text_of(cell) for cell in re.findall(r"<t[dh]\b[^>]*>(.*?)</t[dh]>", row, re.DOTALL)]
        for row in re.findall(r"<tr\b.*?</tr>", page, re.DOTALL)
    ]


def pdf_pages(response):
    assert response["Content-Type"] == "application/pdf"
    return PdfReader(BytesIO(response.content)).pages


def pdf_text(response):
    return " ".join(" ".join(page.extract_text().split()) for page in pdf_pages(response))
