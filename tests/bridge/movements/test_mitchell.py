from collections import Counter

import pytest

from scoring.bridge.movements.mitchell import mitchell, most_rounds


@pytest.mark.parametrize("tables", range(2, 31))
def test_nobody_meets_a_board_twice(tables):
    seatings = mitchell(tables, most_rounds(tables), 2).seatings
    plays = Counter((pair, row.boards) for row in seatings for pair in (row.ns, row.ew))
    assert set(plays.values()) == {1}
    assert len({(row.ns, row.ew) for row in seatings}) == len(seatings)
