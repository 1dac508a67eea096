"""What the code on a table's card leads to."""

import datetime
import re
from dataclasses import dataclass
from functools import cached_property

from scoring.models import Club, ClubSession, LiveTable, ReplacedCode, TableCard
from scoring.models.live.card import CODE_LENGTH, CODE_LETTERS
from scoring.models.plain_sql import ModelReader

_CODE = re.compile(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}")
_SPACING = re.compile(r"[\s\-\u2010-\u2015]")

# Every save begins with these.
_CARDS = ModelReader(TableCard, by="code")
_CLUBS = ModelReader(Club, by="pk")
_SESSIONS = ModelReader(ClubSession, by="pk")
_IN_PLAY = ModelReader(
    LiveTable,
    by="card_id",
    also="EXISTS (SELECT 1 FROM scoring_clubsession s WHERE s.id = session_id "
    "AND s.live_since IS NOT NULL AND s.published_at IS NULL AND s.deleted_at IS NULL)",
)


def as_stored(typed: str) -> str:
    """Case, spaces and hyphens are forgiven. Empty for what cannot be a code."""
    code = _SPACING.sub("", typed).lower()
    return code if _CODE.fullmatch(code) else ""


@dataclass(frozen=True)
class TableCode:
    card: TableCard
    replaced_at: datetime.datetime | None = None  # None for the code that the card has now

    @property
    def club(self) -> Club:
        return self.card.club

    @property
    def is_replaced(self) -> bool:
        return self.replaced_at is not None

    @cached_property
    def table(self) -> LiveTable | None:
        """The one in play, with its session and club. A replaced code has none."""
        for table in [] if self.is_replaced else reversed(_IN_PLAY.read(self.card.pk)):
            for session in _SESSIONS.read(table.session_id):
                table.session, session.club = session, self.club
                return table
        return None


def find_code(typed: str) -> TableCode | None:
    if not (code := as_stored(typed)):
        return None
    for card in _CARDS.read(code):
        for club in _CLUBS.read(card.club_id):
            card.club = club
            return TableCode(card)
    for former in ReplacedCode.objects.select_related("card__club").filter(code=code):
        return TableCode(former.card, former.replaced_at)
    return None
