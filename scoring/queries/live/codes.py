"""What the code on a table's card leads to."""

import datetime
import re
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from scoring.models import Club, LiveTable, ReplacedCode, TableCard
from scoring.models.live.card import CODE_LENGTH, CODE_LETTERS

_CODE = re.compile(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}")
_SPACING = re.compile(r"[\s\-\u2010-\u2015]")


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

    @property
    def tables(self) -> QuerySet[LiveTable]:
        """Those that the card has stood for, latest first, with their sessions."""
        tables = self.card.tables.filter(session__deleted_at=None)
        return tables.select_related("session__club").order_by("-pk")

    @cached_property
    def table(self) -> LiveTable | None:
        """The one in play. A replaced code has none."""
        if self.is_replaced:
            return None
        in_play = self.tables.filter(session__live_since__isnull=False, session__published_at=None)
        return in_play.first()


def find_code(typed: str) -> TableCode | None:
    if not (code := as_stored(typed)):
        return None
    for card in TableCard.objects.select_related("club").filter(code=code):
        return TableCode(card)
    for former in ReplacedCode.objects.select_related("card__club").filter(code=code):
        return TableCode(former.card, former.replaced_at)
    return None
