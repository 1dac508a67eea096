"""A backup's tables are still known after its migrations have been squashed."""

import pytest

from clubscore.backups.schema import tables_at, unknown_among

MIGRATION = """
from django.db import migrations, models
class Migration(migrations.Migration):
    dependencies, replaces = {after}, {replaces}
    operations = [
        migrations.CreateModel(name, [("id", models.AutoField(primary_key=True))])
        for name in {models!r}
    ]
"""
FIRST, SECOND, BOTH, THIRD = (("scoring", name) for name in ("m1", "m2", "m1_m2", "m3"))


@pytest.mark.parametrize(
    ("applied", "tables"),
    [([FIRST], "a"), ([FIRST, SECOND], "ab"), ([FIRST, SECOND, BOTH, THIRD], "abc")],
)
def test_tables_before_during_and_after_a_squash(settings, tmp_path, monkeypatch, applied, tables):
    (package := tmp_path / f"squashed_{tables}").mkdir()
    (package / "__init__.py").touch()
    for (_, name), after, replaces, models in [
        (FIRST, [], [], "a"),
        (SECOND, [FIRST], [], "b"),
        (BOTH, [], [FIRST, SECOND], "ab"),
        (THIRD, [SECOND], [], "c"),
    ]:
        source = MIGRATION.format(after=after, replaces=replaces, models=models)
        (package / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"scoring": package.name}

    assert unknown_among([*applied, ("scoring", "m4")]) == [("scoring", "m4")]
    assert [table.name for table in tables_at(applied)] == [f"scoring_{each}" for each in tables]
