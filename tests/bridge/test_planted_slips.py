from tests.benchmarks.planted_slips import (
    SETTINGS,
    by_counting,
    by_weighing,
    distinct_sessions,
    main,
    measure,
)
from tests.bridge.sessions import session, traveller


def test_a_slip_is_planted_on_every_line():
    facts = session(traveller([420] * 5 + [170, 0]))
    new, old = (measure([facts], SETTINGS[0], rule) for rule in (by_weighing, by_counting))
    assert (new["lines"], new["small"]) == (6, 1)
    assert (new["caught"], old["caught"]) == (6, 5)
    assert new["false_alarms"] == 0


def test_a_session_in_two_files_counts_once(tmp_path):
    for name, first in (("one", 1), ("renumbered", 11)):
        rows = [f"1,{first},{first + 2},420", f"1,{first + 1},{first + 3},-50"]
        (tmp_path / name).write_text("\n".join(["Board,NS,EW,Score", *rows]))
    assert len(list(distinct_sessions(tmp_path.iterdir()))) == 1


def test_the_command_prints_a_row_for_what_the_files_hold(tmp_path, capsys):
    rows = [f"1,{table},{table + 6},420" for table in range(1, 7)]
    (file := tmp_path / "flat.csv").write_text("\n".join(["Board,NS,EW,Score", *rows]))
    main([str(file)])
    assert capsys.readouterr().out.endswith("| Scores only | 6 | 100% (100%) | 0% (0%) | 0 (0) |\n")
