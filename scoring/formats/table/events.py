"""The lines of a traveller table, sorted into its events by their titles and dates."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise

from scoring.bridge.refusal import Refusal
from scoring.formats.choices import Choices
from scoring.formats.dates import parse_date
from scoring.formats.numerals import whole_number
from scoring.formats.occasions import Occasion, Results, as_events
from scoring.formats.parts import describe
from scoring.formats.table.headings import Column
from scoring.formats.table.records import Record


def events_among(records: list[Record], choices: Choices) -> list[tuple[str, list[Record]]]:
    """Each with its description."""
    occasions = _occasions(records)
    if len(set(occasions)) < 2 or not _headed_where_they_begin(records, occasions):
        return [("", records)]
    results: dict[Occasion, Results] = defaultdict(Counter)
    for record, occasion in zip(records, occasions, strict=True):
        own = results[occasion]
        if board := _board(record):
            own[record[Column.SECTION].upper(), board] += 1
    return [
        (
            describe(together[0].title, together[0].date),
            [record for record, each in zip(records, occasions, strict=True) if each in together],
        )
        for together in as_events(results, choices)
    ]


def _occasions(records: Sequence[Record]) -> list[Occasion]:
    """A title or a date holds until the next. Empty if a date cannot be read."""
    occasions, last, date_of = [], Occasion(), cache(parse_date)
    spellings: dict[str, str] = {}
    for record in records:
        title, date = record[Column.TITLE], record[Column.DATE]
        if _board(record) or not record.cells.keys() - {Column.TITLE, Column.DATE, Column.RULES}:
            try:
                day = date_of(date) if date else last.date
            except Refusal:
                return []
            last = Occasion(spellings.setdefault(title.casefold(), title) or last.title, day)
        occasions.append(last)
    return occasions


def _headed_where_they_begin(records: Sequence[Record], occasions: Sequence[Occasion]) -> bool:
    """A title or a date that stands on one line only could be anywhere in its event.

    So either every result has them, or each run of lines starts at its lowest board.
    """
    played = [both for both in zip(records, occasions, strict=True) if _board(both[0])]
    for column, values in (
        (Column.TITLE, [occasion.title for _, occasion in played]),
        (Column.DATE, [occasion.date for _, occasion in played]),
    ):
        if len(set(values)) > 1 and not all(values):
            return False
        if len(set(values)) > 1 and not all(record[column] for record, _ in played):
            break
    else:
        return True
    runs = [[_board(record) for record, _ in run] for _, run in groupby(played, lambda b: b[1])]
    return all(run[0] == min(run) for run in runs) and all(
        before[-1] != after[0] or len(set(before)) == 1 for before, after in pairwise(runs)
    )


def _board(record: Record) -> int:
    return whole_number(record[Column.BOARD].lower().lstrip("board# ")) or 0
