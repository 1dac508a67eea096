"""What a session's split and a season's share: each table's cards, and who else held them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from scoring.bridge.analysis.solved import SolvedDeal
from scoring.bridge.rules import Method, Rules
from scoring.bridge.table_result import TableResult
from scoring.models import HandRecord


class Table(NamedTuple):
    """One line of a board."""

    ns: Hashable
    ew: Hashable
    result: TableResult
    foul_group: int
    is_adjusted: bool


def rules_of_lines(rules: Rules) -> Rules:
    """A team's lines have the side list's points, which are always IMPs."""
    is_apart = rules.event.kind.has_teams and not rules.at_imps
    return replace(rules, method=Method.CROSS_IMPS) if is_apart else rules


def solved_deals(records: Iterable[HandRecord]) -> dict[tuple[int, int], SolvedDeal]:
    """By session and board."""
    return {(each.session_id, each.board): SolvedDeal(each.deal, each.leads) for each in records}


def cards_at(
    own: Table, tables: Sequence[Table], solved: SolvedDeal | None
) -> tuple[SolvedDeal | None, list[TableResult]]:
    """A fouled group held other cards, and a number that a pair played twice was dealt again."""
    plays = Counter(pair for table in tables for pair in (table.ns, table.ew))
    if not solved or own.foul_group or max(plays.values(), default=0) > 1:
        return None, []
    alike = (each for each in tables if not (each.foul_group or each.is_adjusted))
    return solved, [each.result for each in alike if each.ns != own.ns]
