"""Every type of column that a Django model can have goes from either database into either."""

import datetime
import json
from decimal import Decimal
from uuid import UUID

import pytest
from django.apps.registry import Apps
from django.db import connection, connections, models
from django.db.utils import ConnectionHandler

from clubscore.backups import tables

KEY = UUID("0f8fad5b-d9cb-469f-a165-70867728950e")
SAMPLES = {
    models.BigIntegerField: -(2**63),
    models.BinaryField: b"\x00\xff\n\\",
    models.BooleanField: True,
    models.CharField: "0012",
    models.DateField: datetime.date(2026, 2, 28),
    models.DateTimeField: datetime.datetime(2026, 7, 1, 23, 30, 1, 5, tzinfo=datetime.UTC),
    models.DecimalField: Decimal("-1234567.10"),
    models.DurationField: datetime.timedelta(days=-40_000, microseconds=1),
    models.EmailField: "dora@example.org",
    models.FileField: "cards/a.pdf",
    models.FilePathField: "cards/b.pdf",
    models.FloatField: 0.1 + 0.2,
    models.GenericIPAddressField: "2001:db8::1",
    models.IntegerField: -1,
    models.JSONField: {"name": "Zoë", "scores": [1.5, None]},
    models.PositiveBigIntegerField: 2**63 - 1,
    models.PositiveIntegerField: 0,
    models.PositiveSmallIntegerField: 7,
    models.SlugField: "tuesday-pairs",
    models.SmallIntegerField: -7,
    models.TextField: "♠\ttab\n\\N",
    models.TimeField: datetime.time(19, 15, 0, 250),
    models.URLField: "https://example.org/",
    models.UUIDField: KEY,
}
OPTIONS = {
    models.CharField: {"max_length": 9},
    models.DecimalField: {"max_digits": 9, "decimal_places": 2},
}
VALUES = {kind.__name__.lower(): value for kind, value in SAMPLES.items()}


class Apart(models.Model):
    class Meta:
        abstract, app_label, apps = True, "columns", Apps()

    def __str__(self):
        return str(self.pk)


class Parent(Apart):
    id = models.UUIDField(primary_key=True)


class Sample(Apart):
    pk = models.CompositePrimaryKey("parent", "place")
    parent = models.ForeignKey(Parent, models.CASCADE)
    place = models.IntegerField()
    doubled = models.GeneratedField(
        expression=models.F("place") * 2, output_field=models.IntegerField(), db_persist=True
    )


for kind in SAMPLES:
    Sample.add_to_class(kind.__name__.lower(), kind(null=True, **OPTIONS.get(kind, {})))


@pytest.fixture
def databases(transactional_db, tmp_path):
    """The suite's own, which may be PostgreSQL, and one more on SQLite."""
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "other.sqlite3"}
    other = connections["other"] = ConnectionHandler({"default": {}, "other": settings})["other"]
    for database in (connection, other):
        with database.schema_editor() as editor:
            editor.create_model(Parent)
            editor.create_model(Sample)
    yield
    with connection.schema_editor() as editor:
        editor.delete_model(Sample)
        editor.delete_model(Parent)
    other.close()
    del connections["other"]


def test_no_type_of_field_is_left_out():
    offered = {name for name in models.__all__ if name.endswith("Field")}
    stored_as_another = {"AutoField", "BigAutoField", "SmallAutoField", "ImageField"}
    retired = {"CommaSeparatedIntegerField", "IPAddressField", "NullBooleanField"}
    others = {"Field", "GeneratedField", "ManyToManyField", "OneToOneField"}
    assert offered - stored_as_another - retired - others == {kind.__name__ for kind in SAMPLES}


@pytest.mark.parametrize(("source", "target"), [("default", "other"), ("other", "default")])
def test_each_value_arrives_as_it_left(databases, monkeypatch, source, target):
    parent = Parent.objects.using(source).create(id=KEY)
    Sample.objects.using(source).create(parent=parent, place=1, **VALUES)
    Sample.objects.using(source).create(parent=parent, place=2)

    for model in (Parent, Sample):
        monkeypatch.setattr(tables, "connection", connections[source])
        table = tables.Table(model)
        written = [tables.as_line(rows) for rows in table.read()]
        monkeypatch.setattr(tables, "connection", connections[target])
        table.fill(list(table.fields), map(json.loads, written))

    arrived = Sample.objects.using(target).filter(parent=KEY).order_by("place")
    assert list(arrived.values("doubled", *VALUES)) == [
        {"doubled": 2} | VALUES,
        {"doubled": 4} | dict.fromkeys(VALUES) | {"filefield": ""},
    ]
