"""One of our own exports of a teams event, a Swiss or an individual, read back exactly."""

from collections.abc import Iterator
from decimal import Decimal

from scoring.bridge.facts import BoardFacts, EntrantKey, Line, SessionFacts
from scoring.bridge.rules import Rules
from scoring.bridge.table_result import PENDING
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents, PublishedMatch
from scoring.formats.numerals import whole_number
from scoring.formats.own_json.entrants import parse_id
from scoring.formats.stated_rules import overridden
from scoring.formats.table.fact_rows import Fact, OwnEvent
from scoring.formats.table.headings import Column
from scoring.formats.table.records import Record
from scoring.formats.usebio import extras, published
from scoring.formats.usebio.deals import board_number
from scoring.formats.usebio.document import Node
from scoring.formats.usebio.elements import MATCH_TAGS, SEAT_TAGS
from scoring.formats.usebio.event import read_heading
from scoring.formats.usebio.matches import printed
from scoring.formats.usebio.pairs import PAIR_TAGS, read_person
from scoring.formats.usebio.travellers import read_outcome


def read_own_event(event: Node, stated: Rules, choices: Choices, warnings: list[str]) -> Contents:
    kind = stated.event.kind
    listed = {_key_of(n): n for each in event.descendants("PARTICIPANTS") for n in each.children}
    with event.place(), extras.of(event) as ours:
        title, date = read_heading(event, choices.date, warnings)
        rows = [{Column(key): extras.words(cell) for key, cell in r.items()} for r in ours["facts"]]
        marked = {board.number: board for board in map(extras.board_from, ours["boards"])}
    records = [Record(event.line, row, {}) for row in rows]
    own = OwnEvent(kind, [*records, *(r for each in listed.items() for r in _records(*each))])
    lines = list(_lines(event, own, marked, warnings))
    with event.place(), extras.of(event) as ours:
        for each in ours["uncounted"]:
            ns, ew = own.pair(each["ns"]), own.pair(each["ew"])
            line = Line(extras.whole(each["board"], 1), ns, ew, PENDING)
            lines.append(_in_its_round(extras.onto_line(line, each), each))
    numbers = sorted({*marked, *(line.board for line in lines)})
    boards = tuple(marked.get(number) or BoardFacts.standard(number) for number in numbers)
    facts = SessionFacts((), boards, tuple(lines), overridden(stated, choices), title, date)
    if kind.has_matches:
        figures = published.totals(listed)
    else:
        figures = published.read_published(listed, stated.method)
    is_comparable = (facts.rules.method, facts.rules.event) == (stated.method, stated.event)
    return Contents(
        own.onto(facts),
        tuple(warnings),
        figures if is_comparable else {},
        states_its_rules=True,
        published_matches=tuple(_matches(event, kind.entrant, warnings)),
    )


def _key_of(node: Node) -> EntrantKey:
    with node.place():
        return parse_id(node.attributes.get("TEAM_ID") or node[f"{node.tag}_NUMBER"])


def _records(key: EntrantKey, node: Node) -> Iterator[Record]:
    """Names are read from their own elements, where somebody may have corrected them."""

    def record(at: Node, fact: Fact, cells: dict[Column, str]) -> Record:
        return Record(at.line, {Column.FACT: fact, Column.NS: str(key.number), **cells}, {})

    yield record(node, Fact.ENTRANT, {Column.ENTRANT_NAME: node.attributes.get("TEAM_NAME", "")})
    players = [node] if node.tag == "PLAYER" else node.descendants("PLAYER")
    for counted, player in enumerate(players, 1):
        with player.place(), extras.of(player) as ours:
            person, place = read_person(player), extras.whole(ours.get("place", counted))
        if person.label:
            cells = {
                Column.PLAYER_PLACE: str(place),
                Column.ENTRANT_NAME: person.name,
                Column.NS_MEMBER_1: person.national_number,
                Column.NS_CLUB_NUMBER_1: person.club_number,
            }
            yield record(player, Fact.PLAYER, cells)


def _lines(
    event: Node, own: OwnEvent, marked: dict[int, BoardFacts], warnings: list[str]
) -> Iterator[Line]:
    for holder in [*event.descendants("MATCH")] if own.kind.has_matches else [event]:
        round_ = whole_number(holder["ROUND_NUMBER"]) or None
        for board_node in holder.descendants("BOARD"):
            for node in board_node.all("TRAVELLER_LINE"):
                with board_node.place():
                    number = board_number(board_node)
                with node.place(f"board {number}"):
                    board = marked.get(number) or BoardFacts.standard(number)
                    line = _line(node, own, board, round_, warnings)
                yield line


def _line(
    node: Node, own: OwnEvent, board: BoardFacts, round_: int | None, warnings: list[str]
) -> Line:
    def warn(words: str) -> None:
        warnings.append(f"Line {node.line}, board {board.number}: {words}")

    if own.kind.has_matches:
        ns, ew = (own.pair(node[tag]) for tag in PAIR_TAGS)
    else:
        ns, ew = (own.pair("-".join(node[tag] for tag in tags)) for tags in SEAT_TAGS.values())
    line = Line(board.number, ns, ew, *read_outcome(node, board.vulnerability, warn), round=round_)
    with extras.of(node) as ours:
        return _in_its_round(extras.onto_written_line(line, ours, node["SCORE"], warn), ours)


def _in_its_round(line: Line, ours: extras.Extras) -> Line:
    """In multiple teams, the two tables play a match's boards in different rounds."""
    return line._replace(round=extras.whole(ours["round"]) or None) if "round" in ours else line


def _matches(event: Node, noun: str, warnings: list[str]) -> Iterator[PublishedMatch]:
    for match in event.descendants("MATCH") if noun in MATCH_TAGS else ():
        sides, points = MATCH_TAGS[noun]
        first, second = printed(match, warnings, points)
        if isinstance(first, Decimal) and isinstance(second, Decimal):
            with match.place():
                one, other = (parse_id(match[tag]) for tag in sides)
            round_ = whole_number(match["ROUND_NUMBER"]) or 0
            yield PublishedMatch(round_, (one, other), (first, second))
