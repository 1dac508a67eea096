"""The games of a file of results, sorted into its events."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from scoring.bridge.refusal import Refusal
from scoring.formats.choices import Choices
from scoring.formats.dates import parse_date
from scoring.formats.numerals import whole_number
from scoring.formats.occasions import Occasion, Results, as_events
from scoring.formats.parts import check_count, describe, with_the_same_cards
from scoring.formats.pbn.boards import read_deals
from scoring.formats.pbn.syntax import Game
from scoring.formats.pbn.travellers import has_results


def events_among(games: Sequence[Game], choices: Choices) -> list[tuple[str, list[Game]]]:
    """Each with its description. A hand record is never divided."""
    if not any(map(has_results, games)):
        return [("", list(games))]
    occasions = list(_occasions(games))
    results: dict[Occasion, Results] = defaultdict(Counter)
    for game, occasion in zip(games, occasions, strict=True):
        own = results[occasion]
        if has_results(game):
            table = game.tag("ScoreTable")
            own[game["Section"].upper(), _board(game)] += len(table.data) if table else 1
    events = []
    for together in as_events(results, choices):
        (title, date, session), wanted = together[0], set(together)
        title = ", ".join(filter(None, [title, session and f"session {session}"]))
        its = [game for game, each in zip(games, occasions, strict=True) if each in wanted]
        events += [(describe(title, date, letters), some) for letters, some in _by_cards(its)]
    check_count(len(events))
    return events


def _occasions(games: Sequence[Game]) -> Iterator[Occasion]:
    """What a game leaves out is as in the game before."""
    last = Occasion()
    for game in games:
        date = last.date
        with suppress(Refusal):
            date = game.read("Date", parse_date) or date
        last = Occasion(game["Event"] or last.title, date, game["Session"] or last.session)
        yield last


def _board(game: Game) -> int:
    return whole_number(game["Board"]) or 0


def _by_cards(games: list[Game]) -> list[tuple[list[str], list[Game]]]:
    sections = defaultdict(list)
    for game in games:
        sections[game["Section"].upper()].append((_board(game), game))
    if len(sections) > 1 and "" not in sections:
        with suppress(Refusal):  # reading the event says what is wrong
            cards = {
                letter: {n: deal.hands for n, deal in read_deals(own, [], strict=False).items()}
                for letter, own in sections.items()
            }
            return [
                (letters, [game for game in games if game["Section"].upper() in letters])
                for letters in with_the_same_cards(cards)
            ]
    return [([], games)]
