"""Reading a change that was recorded when the tables had other columns."""

from typing import Any

from scoring.models.snapshot import FACT_COLUMNS, KINDS, Differences, plain


def upgraded(state: Differences) -> Differences:
    """Each record with today's columns. One added since has the value that old rows were given."""
    return {
        kind: {id_: _with_todays_columns(kind, record) for id_, record in records.items()}
        for kind, records in state.items()
        if kind in KINDS
    }


def _with_todays_columns(kind: str, record: dict[str, Any]) -> dict[str, Any]:
    columns = FACT_COLUMNS[kind]
    if record.keys() == {*columns}:
        return record
    return {
        field.attname: record.get(field.attname, plain(field.get_default()))
        for field in KINDS[kind]._meta.concrete_fields
        if field.attname in columns
    }
