"""What kind of event a file holds, how it was scored, and when."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scoring.bridge.facts import Line
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import (
    MOST_DATUM_DROPS,
    CrossImps,
    Datum,
    Event,
    MatchMethod,
    Method,
    Rules,
)
from scoring.formats.dates import date_if_any, no_date_warning
from scoring.formats.pbn.syntax import Game
from scoring.formats.pbn.tables import columns_of

_CROSS = {CrossImps.SUM: "Cross", CrossImps.SCORES: "Cross1", CrossImps.COMPARISONS: "Cross2"}


def scoring_value(rules: Rules) -> str:
    if rules.event.kind.has_teams:
        return "BAM" if rules.match_method is MatchMethod.POINT_A_BOARD else "IMP"
    if rules.method is Method.MATCHPOINTS:
        return f"MP;MP{1 if rules.points_per_win == 2 else 2}"
    if rules.method is Method.CROSS_IMPS:
        return f"IMP;{_CROSS[rules.cross_imps]}"
    if rules.method is not Method.BUTLER:
        raise Refusal(f"PBN has no name for scoring by {rules.method.words}.")
    if rules.datum is Datum.MEDIAN:
        return "IMP;Butler;Median"
    # The standard stops at Butler-2, whose number counts the scores dropped from both ends.
    return f"IMP;Butler-{2 * rules.datum_drops};Mean" if rules.datum_drops else "IMP;Butler;Mean"


def points_column(rules: Rules) -> str:
    return {"matchpoints": "MP"}.get(rules.scoring.unit, "IMP")


SCORING_VALUES = {  # under the usual rules
    method: scoring_value(Rules(method=method)) for method in (Method.BUTLER, Method.CROSS_IMPS)
}


def with_imp_modifiers(rules: Rules, games: Sequence[Game], lines: Sequence[Line]) -> Rules:
    """What the Scoring tag says of the datum, or of the divisor at cross-IMPs."""
    scoring = first_with(games, "Scoring")["Scoring"].title()
    # The standard puts semicolons between them. Words such as “Cross IMPs” name no divisor.
    words = re.split(r"\s*[;:,]\s*", re.sub(r"^Imps? ", "", scoring))
    for divisor, word in _CROSS.items():
        if word in words:
            rules = replace(rules, cross_imps=divisor)
    for word in words:
        if found := re.fullmatch("Butler(?:-?([0-9]{1,2}))?", word):
            drops = min(int(found[1] or 0) // 2, MOST_DATUM_DROPS)
            # The standard drops them even if one score is left. Most sessions have no such board.
            sizes = Counter(line.board for line in lines if line.result.score is not None)
            keeps = 1 if any(size in range(3, 2 * drops + 2, 2) for size in sizes.values()) else 2
            rules = replace(rules, datum=Datum.MEAN, datum_drops=drops, datum_keeps=keeps)
    return replace(rules, datum=Datum.MEDIAN) if "Median" in words else rules


def first_with(games: Sequence[Game], name: str) -> Game:
    """The first game that gives this tag. If none does, any game answers with nothing."""
    return next((game for game in games if game.tag(name)), games[0])


def _columns(game: Game) -> str:
    return " ".join(columns_of(game.tag("ScoreTable")) + columns_of(game.tag("TotalScoreTable")))


def read_event(games: Sequence[Game]) -> Event | None:
    """None where nothing says that these are not pairs. Nothing marks a Swiss."""
    for game in games:
        kind, scoring = game["Competition"].lower(), game["Scoring"].lower()
        columns = _columns(game)
        has_teams = game["HomeTeam"] or game["VisitTeam"] or game["Room"].lower() == "closed"
        if "team" in kind or re.search(r"\bteamid", columns) or scoring.startswith("bam"):
            return Event.TEAMS
        if "individual" in kind or ("playerid" in columns and "pairid" not in columns):
            return Event.INDIVIDUAL
        if has_teams and "pairs" not in kind and "pairid" not in columns:
            return Event.TEAMS
        if found := re.search("rubber|chicago", f"{kind} {scoring}"):
            words = "rubber bridge" if found[0] == "rubber" else "Chicago"
            raise Refusal(f"Line {game.line}: This is {words}. Only duplicate can be read.")
    return None


def refuse_all_but_pairs(games: Sequence[Game]) -> None:
    for game in games:
        if event := read_event([game]):
            raise Refusal(f"Line {game.line}: This is {event.kind.words}, not a pairs session.")


def read_match_method(games: Sequence[Game]) -> MatchMethod | None:
    is_bam = first_with(games, "Scoring")["Scoring"].lower().startswith("bam")
    return MatchMethod.POINT_A_BOARD if is_bam else None


def read_method(games: Sequence[Game], warnings: list[str]) -> Method | None:
    scoring = first_with(games, "Scoring")["Scoring"]
    words, columns = scoring.lower(), " ".join({_columns(game) for game in games})
    if re.search("cross|cavendish|x-?imp", words):
        return Method.CROSS_IMPS
    if re.search("butler|datum|bastille", words):
        return Method.BUTLER
    if re.search(r"\be?mp|match ?point", words):
        return Method.MATCHPOINTS
    if re.search("mean|median", words):
        return Method.BUTLER
    if "imp" in words or (not words and "imp_ns" in columns and "percentage" not in columns):
        if "datum" in columns:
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
        read = {text: game.read(name, _date_if_any) for text, game in dated.items()}
        warnings += [
            f"Line {game.tags[name.lower()].line}: {no_date_warning(text)}"
            for text, game in dated.items()
            if read[text] is None
        ]
        dates = list(dict.fromkeys(filter(None, read.values())))
        if len(dates) > 1:
            warnings.append(f"The boards have different dates. The first, {dates[0]}, is kept.")
        if dates:
            return dates[0]
    return None


def _date_if_any(text: str) -> datetime.date | None:
    """PBN puts the year first, so full stops do not show that `25.03.23` begins with the day."""
    return date_if_any(text.replace(".", "-") if re.fullmatch(r"(\d\d\.){2}\d\d", text) else text)
