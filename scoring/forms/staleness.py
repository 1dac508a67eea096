"""Noticing that what a form showed has since been changed by somebody else.

A page carries a digest of each value that its form started from. When the form comes back, the view
builds it again from what is stored, and the two are compared.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django import forms

Digests = dict[str, str]  # by field, leaving out the empty ones
INPUT_PREFIX = "shown-"
AROUND = ""  # the key for what the page says around the fields


def input_name(form: forms.BaseForm) -> str:
    return form.add_prefix(f"{INPUT_PREFIX}{type(form).__name__}")


def digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:8] if things else ""


def as_sent(box: forms.BoundField, value: Any) -> list[str]:
    """What a browser sends for a field that holds `value`."""
    widget = box.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown: Any = widget.format_value(box.field.prepare_value(value))
    texts = (str(each or "") for each in (shown if isinstance(shown, list) else [shown]))
    return sorted(filter(None, (text.replace("\r\n", "\n").strip() for text in texts)))


def stored_digests(form: forms.BaseForm) -> Digests:
    return {box.name: each for box in form if (each := digest(*as_sent(box, box.initial)))}


def sent_digests(form: forms.BaseForm) -> Mapping[str, object] | None:
    """None from a script, which never saw the page."""
    try:
        sent = json.loads(form.data.get(input_name(form), ""))
    except (ValueError, RecursionError):
        return None
    return sent if isinstance(sent, dict) else None


def fill_in_stored(form: forms.BaseForm, box: forms.BoundField) -> None:
    data: Any = form.data.copy()  # type: ignore[attr-defined]
    texts = as_sent(box, box.initial)
    for name in (box.html_name, box.html_initial_name):
        data.pop(name, None)
        if texts and hasattr(data, "setlist"):
            data.setlist(name, texts)
        elif texts:
            data[name] = texts if len(texts) > 1 else texts[0]
    form.data = data


def start_from_stored(form: forms.BaseForm, box: forms.BoundField) -> None:
    """For a box that is saved only if it was changed: from here on, that means from this value."""
    data: Any = form.data.copy()  # type: ignore[attr-defined]
    data[box.html_initial_name] = "".join(as_sent(box, box.initial))
    form.data = data


def stored_words(box: forms.BoundField) -> str:
    texts = as_sent(box, box.initial)
    if isinstance(box.field.widget, forms.CheckboxInput):
        return "ticked" if texts else "not ticked"
    labels = {str(value): str(label) for value, label in getattr(box.field, "choices", ())}
    return ", ".join(f"“{labels.get(text, text)}”" for text in texts) or "empty"
