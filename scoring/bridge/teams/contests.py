"""Sorting a teams event's lines into matches. A contest is a match before it is scored."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from scoring.bridge.facts import EntrantKey, Fixture, Line, SessionFacts
from scoring.bridge.grouped import grouped
from scoring.bridge.refusal import Refusal

Tables = tuple[Line, ...]  # one board of a match, at one table or both
Sides = tuple[EntrantKey, ...]


@dataclass(frozen=True, slots=True)
class Contest:
    fixture: Fixture
    rounds: frozenset[int]  # in multiple teams, the two tables play a board in different rounds
    boards: tuple[Tables, ...] = ()
    awaits_a_half: bool = False

    @property
    def length(self) -> int:
        """In boards, played or not. It is 0 if nothing says."""
        return max(self.fixture.boards, len(self.boards))


def teams_on(line: Line, facts: SessionFacts) -> Sides:
    """North-South's, then East-West's."""
    return facts.entrants_of(line.ns) + facts.entrants_of(line.ew)


def contests_of(facts: SessionFacts) -> list[Contest]:
    """One for each fixture, and for each meeting of two teams that has lines and no fixture."""
    waiting = grouped(enumerate(facts.fixtures), lambda each: frozenset(each[1].sides))
    filled: dict[int, Contest] = {}
    unlisted = []
    for teams, lines in grouped(facts.lines, lambda line: frozenset(teams_on(line, facts))).items():
        if len(teams) == 1:
            team = facts.label(min(teams))
            raise Refusal(f"Team {team} cannot play against itself on board {lines[0].board}.")
        boards, fixtures = list(_boards(lines, facts)), dict(waiting.get(teams, []))
        is_one_match = len(fixtures) == 1 and not facts.rules.event.kind.is_swiss
        for meeting in [boards] if is_one_match else _meetings(boards):
            rounds = _rounds(meeting)
            fits = (
                at
                for at, fixture in fixtures.items()
                if is_one_match or not rounds or fixture.round in (None, *rounds)
            )
            if (at := next(fits, None)) is None:
                fixture = Fixture(min(rounds, default=None), teams_on(meeting[0][0], facts))
                unlisted.append(_contest(fixture, meeting))
            else:
                filled[at] = _contest(fixtures.pop(at), meeting)
    listed = [filled.get(at) or _contest(each, []) for at, each in enumerate(facts.fixtures)]
    return sorted([*listed, *unlisted], key=lambda contest: contest.fixture.round or 0)


def _contest(fixture: Fixture, boards: list[Tables]) -> Contest:
    rounds = _rounds(boards) | ({fixture.round} if fixture.round else set())
    if any(line.counts for tables in boards for line in tables):
        fixture = replace(fixture, imps=None)
    elif fixture.imps:
        fixture, boards = replace(fixture, boards=max(fixture.boards, len(boards))), []
    return Contest(fixture, rounds, tuple(sorted(boards, key=lambda tables: tables[0].board)))


def _rounds(boards: Iterable[Tables]) -> frozenset[int]:
    return frozenset(line.round for tables in boards for line in tables if line.round)


def _boards(lines: list[Line], facts: SessionFacts) -> Iterator[Tables]:
    """Two teams' lines, two by two. A number may come again, on a fresh deal in another round."""
    for number, same in grouped(lines, lambda line: line.board).items():
        alone: list[Line] = []
        for tables in grouped(same, lambda line: line.round).values():
            if len(tables) > 2:
                tables = [line for line in tables if line.counts] or tables[:2]
            if len(tables) > 2:
                match = facts.match_words(tables[0].round, teams_on(tables[0], facts))
                raise Refusal(
                    f"{match}: There are {len(tables)} results on board {number}, and a match has "
                    "two tables. If the teams met again, give each meeting its own round."
                )
            if len(tables) == 2:
                yield tuple(tables)
            else:
                alone += tables
        alone.sort(key=lambda line: line.round or 0)
        yield from (tuple(alone[at : at + 2]) for at in range(0, len(alone), 2))


def _meetings(boards: list[Tables]) -> list[list[Tables]]:
    """Rounds belong to one meeting if a board has a table in each."""
    meeting_of: dict[int | None, list[Tables]] = {}
    for tables in boards:
        meeting = meeting_of.setdefault(tables[0].round, [])
        other = meeting_of.setdefault(tables[-1].round, meeting)
        if other is not meeting:
            meeting += other
            meeting_of |= {number: meeting for number, each in meeting_of.items() if each is other}
        meeting.append(tables)
    return list({id(meeting): meeting for meeting in meeting_of.values()}.values())


def halves_added(contests: list[Contest]) -> list[Contest]:
    """Head to head, the parts make one match, unless they have been given points of their own."""
    parts = [contest.fixture for contest in contests]
    if len(parts) < 2 or any(part.points or len(part.sides) == 1 for part in parts):
        return contests
    sides = parts[0].sides
    totals = [dict(zip(part.sides, part.imps, strict=True)) for part in parts if part.imps]
    lengths = [contest.length for contest in contests]
    whole = replace(
        parts[0],
        boards=sum(lengths) if all(lengths) else 0,
        imps=tuple(sum((each[side] for each in totals), Fraction(0)) for side in sides)
        if totals
        else None,
        carry_over=sum(
            (part.carry_over * (1 if part.sides == sides else -1) for part in parts), Fraction(0)
        ),
        at_fault=next((part.at_fault for part in parts if part.at_fault is not None), None),
    )
    return [
        Contest(
            whole,
            frozenset(number for contest in contests for number in contest.rounds),
            tuple(tables for contest in contests for tables in contest.boards),
            awaits_a_half=not all(each.boards or each.fixture.imps for each in contests),
        )
    ]


def with_full_lengths(contests: list[Contest]) -> list[Contest]:
    """A match that lacks some boards of a set, in a round of longer matches, was cut short."""
    sets = {_numbers(contest) for contest in contests}
    lengths: dict[int | None, Counter[int]] = defaultdict(Counter)
    for contest in contests:
        if contest.boards and not contest.fixture.is_half:
            lengths[contest.fixture.round][contest.length] += 1
    usual = {at: max(seen, key=lambda n: (seen[n], n)) for at, seen in lengths.items()}

    def in_full(contest: Contest) -> Contest:
        fixture, own = contest.fixture, _numbers(contest)
        full = usual.get(fixture.round, 0)
        if fixture.boards or fixture.is_half or not 0 < contest.length < full:
            return contest
        is_short = any(len(boards) == full and own < boards for boards in sets)
        return replace(contest, fixture=replace(fixture, boards=full)) if is_short else contest

    return list(map(in_full, contests))


def _numbers(contest: Contest) -> frozenset[int]:
    return frozenset(tables[0].board for tables in contest.boards)
