"""Where a player could have left a trace, found without loading each session and its history."""

from collections.abc import Iterator, Sequence
from functools import cache

from django.db.models import Model, Q, QuerySet, TextField
from django.db.models.functions import Cast

from scoring.formats.member_numbers import are_club_numbers
from scoring.formats.name_search import could_name, traces_of
from scoring.formats.names import is_placeholder
from scoring.models import Change, Club, Entrant, FormerName, Player, ScoreQuery, Upload
from scoring.models.snapshot import KINDS
from scoring.queries.likeness import Numbers
from scoring.queries.mentions import REASON_COLUMNS, Mentions
from scoring.queries.roster import sessions_of

_TYPED: dict[type[Model], list[str]] = {
    **{KINDS[kind]: [column] for kind, column in REASON_COLUMNS.items()},
    Entrant: ["name"],
    Change: ["summary"],
    ScoreQuery: ["text", "answer", "line_words", "asker"],
}
_TYPED_IN_HISTORY = r'(reason|"name)": ?"[^"]|accepted_doubts": ?\["'


def _changes_with(club_id: int, pattern: str) -> QuerySet[Change]:
    """The database searches the JSON as text, which spares unpacking it all."""
    texts = {f"{state}_text": Cast(state, TextField()) for state in ("before", "after")}
    found = Q(before_text__regex=pattern) | Q(after_text__regex=pattern)
    return Change.objects.filter(session__club=club_id).alias(**texts).filter(found)


def changes_seating(player: Player) -> QuerySet[Change]:
    return _changes_with(player.club_id, f'player_id": ?{player.pk}[,}}]')


def sessions_ever_seating(player: Player) -> set[int]:
    now = sessions_of(player).values_list("pk", flat=True)
    return {*now, *changes_seating(player).values_list("session", flat=True)}


def sessions_mentioning(club: Club, mentions: Mentions) -> set[int]:
    """By the whole name or the number, in anything that was ever typed."""
    is_mention = cache(lambda text: mentions.replace(text, "", parts=False) != text)
    return {session_id for session_id, text in _typed_texts(club) if is_mention(text)}


def _typed_texts(club: Club) -> Iterator[tuple[int, str]]:
    for model, columns in _TYPED.items():
        records = model._default_manager.filter(session__club=club).order_by()
        for column in columns:
            yield from records.exclude(**{column: ""}).values_list("session", column).distinct()
    for session_id, doubts in club.sessions.values_list("pk", "accepted_doubts"):
        yield from ((session_id, text) for text in _texts_in(doubts))
    history = _changes_with(club.pk, _TYPED_IN_HISTORY).values_list("session", "before", "after")
    for session_id, *states in history.iterator(50):
        yield from ((session_id, text) for text in _texts_in(states))


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)


class FileSearch:
    """Reads each kept file once, however often it is asked."""

    def __init__(self, spellings: Sequence[Player | FormerName]) -> None:
        names = {each.name for each in spellings if not is_placeholder(each.name)}
        # A number of a few digits is in every file, and points to nobody.
        numbers = {n for s in spellings for n in Numbers.of(s).known if not are_club_numbers([n])}
        self._sought = (names, numbers)
        self._naming: dict[int, bool] = {}

    def widened_to(self, spellings: Sequence[Player | FormerName]) -> "FileSearch":
        """Itself, unless the player has been given another name or number meanwhile."""
        fresh = FileSearch(spellings)
        return self if fresh._sought == self._sought else fresh

    def naming_among(self, uploads: QuerySet[Upload]) -> list[int]:
        if not any(self._sought):
            return []
        traces = traces_of(*self._sought)
        for pk in set(uploads.values_list("pk", flat=True)) - self._naming.keys():
            for upload in uploads.filter(pk=pk):  # one file in memory at a time
                self._naming[pk] = bool(upload.packed) and could_name(upload.data, traces)
        return [pk for pk, is_naming in self._naming.items() if is_naming]
