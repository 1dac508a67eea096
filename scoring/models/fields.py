from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.db import models

# Django's fields are generic only in its type stubs.
if TYPE_CHECKING:
    _Field = models.Field[Any, Any]
else:
    _Field = models.Field


@lru_cache(maxsize=8192)
def parse_fraction(numerator: Any = 0, denominator: Any = None) -> Fraction:
    """`Fraction`, which is itself three times slower at reading `29/6`."""
    if isinstance(numerator, str) and "/" in numerator:
        numerator, denominator = map(int, numerator.split("/"))
    return Fraction(numerator, denominator)


class FractionField(_Field):
    """An exact figure, kept as text such as `29/6`: SQLite would turn a decimal into a float."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: Any) -> Fraction | None:
        return None if value is None else parse_fraction(value)

    def to_python(self, value: Any) -> Fraction | None:
        return None if value is None else Fraction(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else str(Fraction(value))
