"""Reading typed pair numbers again, after the wrong numbering was chosen for a section."""

from scoring.bridge.facts import PairLine
from scoring.models import Pair, Section


def reread_numbers(section: Section, numbered_apart: bool) -> None:
    """Inside an edit. The numbers came from the paper, so they stay, and the pairs change."""
    if numbered_apart:
        _split_by_column(section)
        return
    rows = section.session.rows.filter(ns__section=section)
    # With one number in both columns of a board, they really are two pairs, and must count on.
    if not set(rows.values_list("board", "ns__number")) & set(
        rows.values_list("board", "ew__number")
    ):
        _join_by_number(section)


def _join_by_number(section: Section) -> None:
    kept: dict[int, Pair] = {}
    # A named pair comes first, so that it is the one kept.
    for pair in sorted(section.pairs.all(), key=lambda pair: pair.first_player_id is None):
        if twin := kept.get(pair.number):
            pair.ns_rows.update(ns=twin)
            pair.ew_rows.update(ew=twin)
            pair.penalties.update(pair=twin)
            pair.delete()
        else:
            kept[pair.number] = pair
            pair.line, pair.direction = PairLine.ALL, ""
            pair.save()


def _split_by_column(section: Section) -> None:
    for pair in list(section.pairs.all()):
        sat_ns, sat_ew = pair.ns_rows.exists(), pair.ew_rows.exists()
        pair.line = PairLine.EW if sat_ew and not sat_ns else PairLine.NS
        pair.direction = pair.line
        pair.save()
        if sat_ns and sat_ew:
            twin = section.pairs.create(
                session=section.session, line=PairLine.EW, number=pair.number
            )
            pair.ew_rows.update(ew=twin)
