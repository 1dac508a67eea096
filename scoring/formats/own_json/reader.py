"""Our own JSON, read back. Only its facts are taken: the figures are worked out again."""

import datetime
import json
import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import zip_longest

from scoring.bridge.cards import parse_card
from scoring.bridge.contracts import Contract
from scoring.bridge.deal import Deal
from scoring.bridge.facts import (
    MAX_BOARDS,
    MAX_NUMBER,
    MAX_RESULTS,
    BoardFacts,
    Line,
    PairFacts,
    PairKey,
    PairLine,
    PairPenalty,
    Person,
    SessionFacts,
    check_size,
)
from scoring.bridge.handicaps import GIVEN_IN_A_FILE
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Rules
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Seat
from scoring.bridge.table_result import NOT_PLAYED, PASSED_OUT, Status, TableResult
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents
from scoring.formats.dates import date_if_any, no_date_warning
from scoring.formats.details import optional
from scoring.formats.handicaps import parse_handicap
from scoring.formats.own_json.values import Entry
from scoring.formats.pair_cells import LONE_SECTION
from scoring.formats.stated_rules import overridden, rules_from
from scoring.formats.table.detail_cells import parse_side, parse_vulnerability
from scoring.formats.text import decode_text


def is_json(data: bytes) -> bool:
    start = data[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return bool(re.match(rb'\{\s*(?:"[^"\n]*"\s*:|\}\s*$)|\[\s*(?:[{\[]|\]\s*$)', start))


def read_json(data: bytes, choices: Choices) -> Contents:
    warnings: list[str] = []
    session = _parse(decode_text(data, warnings))
    pair_entries, board_entries = session.entries("pairs"), session.entries("boards")
    rows = sum(len(board.need("rows", list)) for board in board_entries)
    check_size(pairs=len(pair_entries), boards=len(board_entries), results=rows)

    pairs: dict[PairKey, PairFacts] = {}
    for entry in pair_entries:
        pair = _pair(entry, warnings)
        if pairs.setdefault(pair.key, pair) is not pair:
            raise entry.refusal("id", "This pair is listed twice.")
    boards: dict[int, BoardFacts] = {}
    lines, points = [], {}
    for entry in board_entries:
        board = _board(entry, warnings)
        if boards.setdefault(board.number, board) is not board:
            raise entry.refusal("number", f"Board {board.number} is listed twice.")
        for row in entry.entries("rows"):
            lines.append(line := _line(row, board.number, pairs, warnings))
            points[line.board, line.ns, line.ew] = _points(row, "ns"), _points(row, "ew")
    if not lines:
        raise Refusal("There are no results in the file.")

    stated = _rules(session, pair_entries)
    handicapped = any(pair.handicap is not None for pair in pairs.values())
    method = session.detail("handicap_method", str, warnings) or GIVEN_IN_A_FILE
    facts = SessionFacts(
        pairs=tuple(sorted(pairs.values(), key=lambda pair: pair.key.order)),
        boards=tuple(boards[number] for number in sorted(boards)),
        lines=tuple(lines),
        rules=overridden(stated, choices),
        title=session.detail("title", str, warnings) or "",
        date=choices.date or _date(session, warnings),
        deals=_deals(session, warnings),
        handicap_method=method if handicapped else "",
    )
    comparable = points if facts.rules.method is stated.method else {}
    return Contents(facts, tuple(warnings), states_its_rules=True, line_points=comparable)


def _date(session: Entry, warnings: list[str]) -> datetime.date | None:
    if not (text := session.detail("date", str, warnings)):
        return None
    if not (date := session.read("date", date_if_any)):
        warnings.append(f"At date: {no_date_warning(text)}")
    return date


def _points(row: Entry, side: str) -> Decimal | None:
    value = row.values.get(f"{side}_points")
    if isinstance(value, int | float) and abs(value) < MAX_RESULTS:
        return Decimal(f"{value:.4f}")
    return None


def _parse(text: str) -> Entry:
    try:
        values = json.loads(text, object_hook=lambda each: each)  # so that other threads get turns
    except json.JSONDecodeError as error:
        place = f"Line {error.lineno}, column {error.colno}"
        raise Refusal(f"{place}: The JSON is damaged or cut short ({error.msg}).") from error
    except RecursionError as error:
        raise Refusal("The JSON is nested far too deep.") from error
    except ValueError as error:
        raise Refusal("The JSON holds a number that is far too long.") from error
    if not isinstance(values, dict) or not {"pairs", "boards"} <= values.keys():
        raise Refusal("This JSON is not a session: it needs “pairs” and “boards”.")
    return Entry(values)


def _rules(session: Entry, pairs: list[Entry]) -> Rules:
    lists = [pair.get("list", str) or "" for pair in pairs]
    groups = {name.rpartition(" ")[0] for name in lists} - {""}
    joined = any("+" in group for group in groups)
    stated: dict[str, object] = {
        "winners": 2 if any(name.endswith("EW") for name in lists) else 1,
        "rank_sections_apart": bool(groups) and not joined,
        "ranking_groups": "/".join(sorted(groups)) if joined else "",
    }
    for name, value in (session.get("rules", dict) or {}).items():
        if value is not None:  # some JSON libraries write every number with a point
            stated[name] = int(value) if type(value) is float and value.is_integer() else value
    if method := session.get("method", str):
        stated["method"] = method
    return rules_from(stated)


def _parse_id(text: str) -> PairKey:
    found = re.fullmatch(r"([A-Z]{0,2})([1-9][0-9]{0,3})(NS|EW)?", text.upper())
    if not found:
        raise Refusal(f"“{text}” is not a pair's id, such as 7, 3NS or B3EW.")
    return PairKey(found[1] or LONE_SECTION, PairLine(found[3] or "ALL"), int(found[2]))


def _key(entry: Entry, name: str) -> PairKey:
    if key := entry.read(name, _parse_id):
        return key
    raise entry.refusal(name, "This is missing.")


def _players(entry: Entry, warnings: list[str]) -> tuple[Person, ...]:
    def texts(key: str, count: int | None = None) -> list[str]:
        with optional("The list", warnings):
            given = entry.each(key, str)
            if given and count not in (None, len(given)):
                raise entry.refusal(key, "There must be one for each player.")
            return given
        return []

    names = texts("players")
    numbers = (texts(key, len(names)) for key in ("membership_numbers", "club_numbers"))
    details = zip_longest(names, *numbers, fillvalue="")
    people = (Person(name, national, club_number=club) for name, national, club in details)
    return tuple(person for person in people if person.label)


def _handicap(entry: Entry, warnings: list[str]) -> Fraction | None:
    with optional("It", warnings):
        if (value := entry.get("handicap", float)) is not None:
            as_text = replace(entry, values={"handicap": f"{value:.4f}"})
            return as_text.read("handicap", parse_handicap)
    return None


def _pair(entry: Entry, warnings: list[str]) -> PairFacts:
    return PairFacts(
        _key(entry, "id"),
        _players(entry, warnings),
        direction=entry.read("direction", parse_side),
        ranked=entry.get("ranked", bool) is not False,
        penalties=tuple(_penalty(fine, warnings) for fine in entry.entries("penalties")),
        handicap=_handicap(entry, warnings),
    )


def _penalty(entry: Entry, warnings: list[str]) -> PairPenalty:
    def size(key: str) -> Fraction:
        value = entry.need(key, float)
        if not abs(value) < 1_000_000:  # a bonus is a penalty below zero
            raise entry.refusal(key, "This must be from -999,999 to 999,999.")
        return Fraction(f"{value:.4f}")

    reason = entry.detail("reason", str, warnings) or ""
    return PairPenalty(size("percent_of_top"), size("imps"), reason)


def _board_number(entry: Entry, key: str) -> int:
    return entry.number(key, 1, MAX_NUMBER) or entry.need(key, int)


def _board(entry: Entry, warnings: list[str]) -> BoardFacts:
    usual = BoardFacts.standard(_board_number(entry, "number"))
    return replace(
        usual,
        dealer=entry.detail("dealer", Seat.parse, warnings) or usual.dealer,
        vulnerability=entry.read("vulnerable", parse_vulnerability) or usual.vulnerability,
        foul_reason=entry.get("foul_reason", str) or "",
    )


def _line(row: Entry, board: int, pairs: dict[PairKey, PairFacts], warnings: list[str]) -> Line:
    ns, ew = _key(row, "ns"), _key(row, "ew")
    for name, key in (("ns", ns), ("ew", ew)):
        if key not in pairs:
            raise row.refusal(name, f"Pair {row.values[name]} is not among the pairs.")
    ruling = row.read("ruling", Ruling.parse)
    return Line(
        board,
        ns,
        ew,
        _result(row, ruling, warnings),
        ruling,
        ruling_reason=row.detail("reason", str, warnings) or "",
        foul_group=row.number("foul", 0, 99) or 0,
        round=row.detail_number("round", MAX_NUMBER, warnings),
        table=row.detail_number("table", MAX_NUMBER, warnings),
    )


def _result(row: Entry, ruling: Ruling | None, warnings: list[str]) -> TableResult:
    key = "table_score" if ruling else "score"
    score = row.number(key, -MAX_NUMBER, MAX_NUMBER)
    written = row.detail("contract", str, warnings)
    if score is None:
        if not ruling and (written or row.values.get("ns_points") is not None):
            raise row.refusal(key, "A row that was played needs a score or a ruling.")
        return NOT_PLAYED
    if not written:
        return TableResult.of_score(score)
    if written.upper() == "PASS":
        if score:
            raise row.refusal(key, f"A pass-out makes 0, not {score}.")
        return PASSED_OUT
    if not (contract := row.detail("contract", Contract.parse, warnings)):
        return TableResult.of_score(score)
    return TableResult(
        Status.PLAYED,
        score,
        contract,
        row.detail("by", Seat.parse, warnings),
        row.detail_number("tricks", 13, warnings),
        row.detail("lead", parse_card, warnings) or "",
    )


def _deals(session: Entry, warnings: list[str]) -> tuple[Deal, ...]:
    deals = {}
    with optional("The list", warnings):
        for entry in session.entries("deals")[:MAX_BOARDS]:
            with optional("The deal", warnings):
                deal = _deal(entry)
                deals[deal.board] = deal
    return tuple(deals.values())


def _deal(entry: Entry) -> Deal:
    tricks = tuple(entry.each("tricks", int))
    if tricks and (len(tricks) != 20 or not all(0 <= count <= 13 for count in tricks)):
        raise entry.refusal("tricks", "This must be twenty numbers from 0 to 13.")
    return Deal.parse(_board_number(entry, "board"), entry.need("hands", str), tricks or None)
