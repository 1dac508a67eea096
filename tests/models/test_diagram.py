"""The diagram in the docs shows the models as they are."""

import re
from pathlib import Path

from django.apps import apps

PAGE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text()
MODELS = list(apps.get_app_config("scoring").get_models())


def test_every_model_is_named():
    assert [model for model in MODELS if not re.search(rf"\b{model.__name__}\b", PAGE)] == []


def test_the_links_are_the_foreign_keys():
    drawn = {
        (parent, ends, child, name)
        for parent, ends, child, names in re.findall(r"(\w+) (\|.--o.) (\w+) : (.+)", PAGE)
        for name in re.findall(r"\w+", names)
    }
    keys = {
        (key.related_model.__name__, _ends(key), model.__name__, key.name)
        for model in MODELS
        for key in model._meta.concrete_fields
        if key.is_relation and not (key.name == "session" and _has_a_nearer_parent(model))
    }
    assert drawn == keys


def _ends(key):
    return ("|o" if key.null else "||") + ("--o|" if key.one_to_one else "--o{")


def _has_a_nearer_parent(model):
    parents = (key.related_model for key in model._meta.concrete_fields if key.is_relation)
    return any(hasattr(parent, "session") for parent in parents)
