"""What kind of event a file holds, how it was scored, and when."""

import datetime
import re
from collections.abc import Sequence

from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method
from scoring.formats.dates import parse_date
from scoring.formats.pbn.syntax import Game
from scoring.formats.pbn.tables import columns_of

SCORING_VALUES = {Method.BUTLER: "IMP;Butler-2;Mean", Method.CROSS_IMPS: "IMP;Cross2"}


def first_with(games: Sequence[Game], name: str) -> Game:
    """The first game that gives this tag. If none does, any game answers with nothing."""
    return next((game for game in games if game.tag(name)), games[0])


def _columns(game: Game) -> str:
    return " ".join(columns_of(game.tag("ScoreTable")) + columns_of(game.tag("TotalScoreTable")))


def refuse_all_but_pairs(games: Sequence[Game]) -> None:
    for game in games:
        kind, scoring, columns = (
            game["Competition"].lower(),
            game["Scoring"].lower(),
            _columns(game),
        )
        has_teams = game["HomeTeam"] or game["VisitTeam"] or game["Room"].lower() == "closed"
        if "team" in kind or re.search(r"\bteamid", columns) or scoring.startswith("bam"):
            words = "a teams event"
        elif "individual" in kind or ("playerid" in columns and "pairid" not in columns):
            words = "an individual event"
        elif has_teams and "pairs" not in kind and "pairid" not in columns:
            words = "a teams event"
        elif found := re.search("rubber|chicago", f"{kind} {scoring}"):
            words = "rubber bridge" if found[0] == "rubber" else "Chicago"
        else:
            continue
        raise Refusal(f"Line {game.line}: This is {words}. Only pairs events can be read.")


def read_method(games: Sequence[Game], warnings: list[str]) -> Method | None:
    scoring = first_with(games, "Scoring")["Scoring"]
    words, columns = scoring.lower(), " ".join({_columns(game) for game in games})
    if re.search("cross|cavendish|x-?imp", words):
        return Method.CROSS_IMPS
    if re.search("butler|datum|bastille", words):
        return Method.BUTLER
    if re.search(r"\be?mp|match ?point", words):
        return Method.MATCHPOINTS
    if "imp" in words or (not words and "imp_ns" in columns and "percentage" not in columns):
        if "datum" in columns or re.search("mean|median", words):
            return Method.BUTLER
        warnings.append(
            "The file says IMPs but not which kind, so it is scored at cross-IMPs. "
            "For Butler, give --method butler."
        )
        return Method.CROSS_IMPS
    if scoring:
        warnings.append(f"The scoring method “{scoring}” is not known. Give one with --method.")
    return Method.MATCHPOINTS if re.search(r"\bmp_ns|percentage", columns) else None


def read_date(games: Sequence[Game], warnings: list[str]) -> datetime.date | None:
    for name in ("Date", "EventDate"):
        # An unknown part of a date is written in question marks.
        dated: dict[str, Game] = {}
        for game in games:
            if game[name] and "?" not in game[name]:
                dated.setdefault(game[name], game)
        dates = list(dict.fromkeys(game.read(name, parse_date) for game in dated.values()))
        if len(dates) > 1:
            warnings.append(f"The boards have different dates. The first, {dates[0]}, is kept.")
        if dates:
            return dates[0]
    return None
