"""What a table is shown of teams matches: nothing of one until it is over at both its tables."""

from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Max, Q

from scoring.bridge.facts import Line
from scoring.bridge.figures import fixed, in_working, signed_in_working
from scoring.bridge.matches import Match, MatchBoard, MatchState
from scoring.bridge.results import Results
from scoring.bridge.rules import MatchMethod
from scoring.bridge.table_result import Status
from scoring.models import ClubSession
from scoring.queries.events.match_rulings import AWARDED, CUT_SHORT
from scoring.queries.live.presence import Device, presence_of
from scoring.queries.live.settled import settled_lines
from scoring.queries.live.table_plan import Json
from scoring.queries.live.table_refusal import TableRefusal
from scoring.queries.results import one_moment, results_of


class _Card(NamedTuple):
    line_ids: set[int | None]
    boards: set[int]
    shown: Json


def match_cards(device: Device) -> Json:
    """This round's match, and then the two teams' others whose boards nobody has still to play."""
    session = device.table.session
    if not session.rules.event.kind.has_teams:
        raise TableRefusal("no-match", "Only teams have a match card.")
    with one_moment():
        presence = presence_of(device)
        here = [each for each in presence.turns.record.lines if each.round == device.round]
        cards = _finished(session, sorted({team for x in here for team in (x.ns, x.ew)}))
        to_play = _boards_to_play(session)
    ids = {each.id for each in here}
    own = [card for card in cards if card.line_ids & ids]
    note = ""
    if ids.difference(*(card.line_ids for card in own)):
        note = "This round’s match will be here once it is over at both tables."
    if presence.joining.is_for_late_play:  # such a phone may belong to a later round's visitors
        own, note = (
            [],
            note or "This round’s match will be here once its boards are all in.",
        )
    others = [card for card in cards if card not in own and not card.boards & to_play]
    if ids <= {id_ for card in others for id_ in card.line_ids}:
        note = ""
    if not ids:
        note = "This round has no match card."
    return {"note": note, "matches": [card.shown for card in (*own, *others)]}


def _boards_to_play(session: ClubSession) -> set[int]:
    """An average may only be holding the place of a late play, unless its match is settled."""
    rows = session.rows.filter(score=None).exclude(ruling_reason__in=(AWARDED, CUT_SHORT))
    return set(rows.exclude(pk__in=settled_lines(session)).values_list("board__number", flat=True))


def _finished(session: ClubSession, teams: list[str]) -> list[_Card]:
    """Latest first. A waiting phone keeps asking, so they are kept until these teams have news."""
    lines = session.rows.filter(Q(ns__plays_for__in=teams) | Q(ew__plays_for__in=teams))
    marks = lines.aggregate(Max("version"), Count("pk"))
    repair = session.changes.exclude(action="line.save").values_list("revision", "made_at").first()
    key, state = f"match-cards:{session.pk}:{'-'.join(teams)}", (marks, repair)
    if (kept := cache.get(key)) and kept[0] == state:
        return list(kept[1])
    results, settled = results_of(session), settled_lines(session)
    cards = [
        _card(match, results)
        for match in reversed(results.matches)
        if _is_over(match, settled) and any(str(side.number) in teams for side in match.sides)
    ]
    cache.set(key, (state, cards))
    return cards


def _is_over(match: Match, settled: set[int | None]) -> bool:
    return bool(match.boards) and not match.is_in_play(settled)


def _card(match: Match, results: Results) -> _Card:
    facts = results.facts
    teams = [facts.label(side) for side in match.sides]
    names = [facts.entrant_by_key[side].name or f"Team {side.number}" for side in match.sides]
    rules = facts.rules
    at_imps = rules.match_method is not MatchMethod.POINT_A_BOARD
    result = "It has no result until the director has looked at it."
    if match.state is MatchState.COMPLETE and match.points and match.imps:
        unit, imps = rules.event.kind.unit(rules), "–".join(map(in_working, match.imps))
        is_fine = any(each.denominator > 1 for each in match.points)
        points = "–".join(fixed(each, 2 * is_fine) for each in match.points)
        figures = [f"{imps} IMPs"] * at_imps + [f"{points} {unit}"] * (unit != "IMPs")
        result = ", ".join(figures)
    won = "IMPs" if at_imps else "Points"
    heading = ["Board", *(f"Team {team}\nN-S" for team in teams), f"{won}\nto {teams[0]}"]
    rows = [_row(board, match, results, at_imps) for board in match.boards]
    return _Card(
        {line.id for board in match.boards for line in board.lines},
        {board.number for board in match.boards},
        {"sides": teams, "title": " v ".join(names), "result": result, "rows": [heading, *rows]},
    )


def _row(board: MatchBoard, match: Match, results: Results, at_imps: bool) -> list[str]:
    # A table that had an average may yet play the board, so it is not told of the other's result.
    is_played = all(line.result.score is not None for line in board.lines)
    tables = [
        " / ".join(
            _words(line) if is_played or line.result.score is None else "Played"
            for line in board.lines
            if side in results.facts.entrants_of(line.ns)
        )
        for side in match.sides
    ]
    won = "–"
    if board.imps and board.points:
        won = signed_in_working(board.imps[0]) if at_imps else in_working(board.points[0])
    return [str(board.number), *tables, won]


def _words(line: Line) -> str:
    result = line.result
    if line.ruling:
        return "Ruling"
    if line.is_blank:
        return "–"
    if result.status is not Status.PLAYED:
        return str(result).capitalize()
    contract = result.contract_words.replace(" by ", " ")
    return f"{contract}\n{signed_in_working(result.score or 0)}".strip()
