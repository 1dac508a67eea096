"""Entering boards on a phone, in a 7-table Mitchell. Table 1 plays boards 1 and 2, then 3 and 4."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_phone import TablePhone
from tests.live.at_table import address, line, send_from

SCROLLS = """() => [document.documentElement, document.querySelector(".body")].some(
  (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)"""
SMALLEST_KEY = """keys => Math.min(...keys.map((key) => Math.min(key.offsetWidth, key.offsetHeight)))"""


@pytest.fixture
def phone(new_page, live):
    phone = TablePhone(new_page, address(live, 1))
    phone.start()
    return phone
