"""What a chat shows under a link to a session."""

from scoring.queries.events.match_card import MatchCard
from scoring.queries.sheets import RankingList, Sheets, ShownPair

MOST_LISTS, MOST_TIED = 4, 2


def winners_words(sheets: Sheets) -> str:
    """“Won by Ada Birch & Finn Reed, 62.50%.”"""
    lists = sheets.ranking
    return " ".join(filter(None, (_won(sheets, each) for each in lists[:MOST_LISTS])))


def _won(sheets: Sheets, ranking: RankingList) -> str:
    first = [pair for pair in ranking.pairs if pair.standing.place == 1]
    if not first:
        return ""
    who = " and ".join(pair.names for pair in first)
    if len(first) > MOST_TIED:
        who = f"{len(first)} {sheets.kind.entrant}s"
    verb = "won by" if len(first) == 1 else "shared by"
    lead = f"{ranking.title} {verb}" if len(sheets.ranking) > 1 else verb.capitalize()
    return f"{lead} {who}, {sheets.score_words(first[0])}."


def match_words(card: MatchCard) -> str:
    """“13.12 to 6.88 VPs.”"""
    points = " to ".join(side.points for side in card.sides if side.points)
    return points and f"{points} {card.sheets.unit}."


def pair_words(sheets: Sheets, pair: ShownPair) -> str:
    """“55.20%, place 3 of 14.”"""
    standing = pair.standing
    if not pair.has_result:
        return ""
    placed = sum(each.place is not None for each in sheets.results.lists[standing.list_name])
    place = f", place {standing.place_words} of {placed}" if standing.place else ""
    return f"{sheets.score_words(pair)}{place}."
