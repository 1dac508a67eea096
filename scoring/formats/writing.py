"""The one way out for a session, whatever the format."""

from collections.abc import Callable
from dataclasses import dataclass

from scoring.bridge.results import Results
from scoring.formats import pbn, usebio
from scoring.formats.contents import Written
from scoring.formats.own_json.writer import write_json
from scoring.formats.table.workbook_writer import write_xlsx
from scoring.formats.table.writer import write_csv


@dataclass(frozen=True)
class Export:
    title: str
    purpose: str
    extension: str
    media_type: str
    write: Callable[[Results, str], Written]  # also given the club's name


EXPORTS = {
    "usebio": Export(
        "USEBIO (XML)",
        "For the national body, and for results websites.",
        "xml",
        "application/xml",
        usebio.write,
    ),
    "pbn": Export(
        "PBN",
        "Results and deals, for other bridge programs.",
        "pbn",
        "application/x-pbn",
        pbn.write,
    ),
    "xlsx": Export(
        "Excel workbook",
        "The ranking, the recap or the matches, and the travellers, a sheet each.",
        "xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        write_xlsx,
    ),
    "csv": Export(
        "CSV",
        "One line for each result, for any spreadsheet.",
        "csv",
        "text/csv; charset=utf-8",
        write_csv,
    ),
    "json": Export(
        "JSON",
        "Every fact and figure, for your own scripts.",
        "json",
        "application/json",
        write_json,
    ),
}
