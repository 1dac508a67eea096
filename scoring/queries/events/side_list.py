"""The pairs of a teams event, by their cross-IMPs."""

from dataclasses import replace
from typing import NamedTuple

from scoring.bridge.seats import Side
from scoring.queries.sheets import Sheets, ShownPair


class SidePair(NamedTuple):
    pair: ShownPair  # named by its players, or else by its team
    note: str  # its team, or else which of the team's pairs it is


def side_list(sheets: Sheets) -> list[SidePair]:
    """Best first. It is empty unless the entrants are teams."""
    standings = sheets.results.side_list if sheets.kind.has_teams else ()
    return [_named(sheets.pairs[standing.pair]) for standing in standings if standing.boards]


def _named(pair: ShownPair) -> SidePair:
    if pair.facts.players:
        return SidePair(replace(pair, team=""), pair.team)
    ending = pair.facts.tag.lstrip("0123456789")
    if ending in list(Side):
        return SidePair(pair, Side(ending).words)
    return SidePair(pair, f"Players {' and '.join(ending.split('-')[1:])}")
