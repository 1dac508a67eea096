"""Reads and writes for the hottest paths, where the ORM spends longer on building a query than the
database does on running it."""

from collections import namedtuple
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from django.db import connection, connections, models

Values = tuple[Any, ...]
_Model = TypeVar("_Model", bound=models.Model)


class Reader:
    """Some columns of the records that match on one column, as named tuples in order of id."""

    def __init__(
        self,
        model: type[models.Model],
        columns: Sequence[str],
        by: str,
        as_text: Collection[str] = (),
        also: str = "",
    ) -> None:
        """Columns in `as_text` come as they are stored, without their field's conversion.
        `also` is a further condition, with a `%s` for each further value given to `read`."""
        self.also = f" AND ({also})" if also else ""
        self.model, self.columns, self.by, self.as_text = model, columns, by, as_text
        self.record: Any = namedtuple(model.__name__, columns)  # type: ignore[misc]

    @cached_property
    def _sql(self) -> str:
        meta, quote = self.model._meta, connection.ops.quote_name
        key = quote(meta.pk.column or "")
        return (
            f"SELECT {', '.join(map(quote, self.columns))} FROM {quote(meta.db_table)} "
            f"WHERE {key if self.by == 'pk' else quote(self.by)} = %s{self.also} ORDER BY {key}"
        )

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Callable[..., Any]]]:
        fields = {field.attname: field for field in self.model._meta.concrete_fields}
        return [
            (index, column, convert)
            for index, name in enumerate(self.columns)
            # Both drivers give booleans as such, and converting them would only cost time.
            if name not in self.as_text and not isinstance(fields[name], models.BooleanField)
            for column in [fields[name].cached_col]
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]

    def read(self, value: int | str, *further: int, lock: bool = False) -> list[Any]:
        database = connections["default"]  # once, since every use of `connection` looks it up
        ending = " FOR UPDATE" if lock and database.features.has_select_for_update else ""
        with database.cursor() as cursor:
            cursor.execute(self._sql + ending, [value, *further])
            rows: list[Any] = cursor.fetchall()
        if rows and self._converters:
            columns = list(zip(*rows, strict=True))
            for index, column, convert in self._converters:
                if columns[index].count(None) < len(rows):
                    columns[index] = tuple(convert(v, column, database) for v in columns[index])
            rows = list(zip(*columns, strict=True))
        return list(map(partial(tuple.__new__, self.record), rows))


class ModelReader(Generic[_Model]):
    """The same, as whole models."""

    def __init__(self, model: type[_Model], by: str, also: str = "") -> None:
        columns = [field.attname for field in model._meta.concrete_fields]
        self.model, self._reader = model, Reader(model, columns, by, also=also)

    def read(self, value: int | str, *further: int, lock: bool = False) -> list[_Model]:
        return [
            self.model.from_db("default", record._fields, record)
            for record in self._reader.read(value, *further, lock=lock)
        ]


def as_stored(values: Iterable[Any]) -> Values:
    return tuple([str(value) if type(value) is Fraction else value for value in values])


def execute_many(sql: str, rows: Sequence[Values]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(sql, rows)


def insertion(records: Sequence[models.Model]) -> tuple[str, list[Values]]:
    """What `execute_many` needs to insert new records of one model."""
    if not records:
        return "", []
    database, meta = connections["default"], records[0]._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(database.ops.quote_name(field.column or "") for field in fields)
    sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    return sql, [
        tuple([field.get_db_prep_save(getattr(each, field.attname), database) for field in fields])
        for each in records
    ]


def store(record: models.Model, columns: Sequence[str] = ()) -> None:
    """Updates those columns, or with none inserts the record."""
    database, meta = connections["default"], record._meta
    names = columns or [each.attname for each in meta.concrete_fields if not each.primary_key]
    fields: list[Any] = [meta.get_field(name) for name in names]
    values = [each.get_db_prep_save(getattr(record, each.attname), database) for each in fields]
    quoted = list(map(database.ops.quote_name, names))
    with database.cursor() as cursor:
        if columns:
            sql = f"UPDATE {meta.db_table} SET {' = %s, '.join(quoted)} = %s WHERE id = %s"
            cursor.execute(sql, [*values, record.pk])
            return
        marks = ", ".join(["%s"] * len(names))
        sql = f"INSERT INTO {meta.db_table} ({', '.join(quoted)}) VALUES ({marks})"
        on_sqlite = database.vendor == "sqlite"  # whose older versions have no RETURNING
        cursor.execute(sql if on_sqlite else f"{sql} RETURNING id", values)
        record.pk = cursor.lastrowid if on_sqlite else cursor.fetchone()[0]
    record._state.adding, record._state.db = False, "default"
