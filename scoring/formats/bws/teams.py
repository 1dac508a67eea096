"""Teams on Bridgemates, where each pair has its team's number."""

from collections.abc import Mapping, Sequence

from scoring.bridge.facts import Entrant, Line, PairKey, PairLine, Person
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side
from scoring.formats.bws.results import sat_the_wrong_way
from scoring.formats.bws.row import Row
from scoring.formats.sittings import Party, Sitting


def as_two_pairs(lines: Sequence[Line]) -> list[Line]:
    """With a team's North-South and East-West pairs told apart, so that each has its players."""
    return [line._replace(ns=_pair(line, Side.NS), ew=_pair(line, Side.EW)) for line in lines]


def _pair(line: Line, side: Side) -> PairKey:
    return line.pair(side)._replace(line=PairLine(side))


def teams_of(
    players: Mapping[PairKey, tuple[Person, ...]], sittings: Sequence[Sitting]
) -> list[Entrant]:
    """North-South's players come first, so that every copy of the file lists them alike."""
    keys = sorted({key for each in sittings for key in (each.line.ns, each.line.ew)})
    pairs = {
        key: [players.get(key._replace(line=PairLine(side)), ()) for side in Side] for key in keys
    }
    return [Entrant(key, tuple(dict.fromkeys(ns + ew))) for key, (ns, ew) in pairs.items()]


def team_sittings(
    sections: Sequence[Row],
    entries: Sequence[Row],
    entered: Sequence[Line],
    planned: Sequence[Line],
    players: Mapping[PairKey, tuple[Person, ...]],
) -> list[Sitting]:
    """What was entered, and a blank line for each board that is still to be played."""
    done = {(line.round, line.table, line.board) for line in entered}
    due = [line for line in planned if (line.round, line.table, line.board) not in done]
    if len({line.ns.section for line in (*entered, *due)}) > 1:
        raise Refusal("This is a teams event in several sections, which cannot be read.")
    absent = {0, *(abs(row.number("MissingPair")) for row in sections)}
    absent -= {line.pair(side).number for line in entered if line.counts for side in Side}
    turned = {line for row, line in zip(entries, entered, strict=True) if sat_the_wrong_way(row)}
    sittings = []
    for line in (*entered, *due):
        if absent.isdisjoint((line.ns.number, line.ew.number)):
            parties = [Party((line.pair(s),), players.get(_pair(line, s), ())) for s in Side]
            place = f"table {line.table}, round {line.round}"
            ns, ew = parties[::-1] if line in turned else parties
            sittings.append(Sitting(place, line, ns, ew, line in turned))
    if not sittings:
        raise Refusal("The file has no results and no movement.")
    return sittings
