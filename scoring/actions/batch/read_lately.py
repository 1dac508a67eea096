"""Files that were read lately. Every look at the preview plans the whole batch again."""

import threading
from collections import OrderedDict

from scoring.actions.batch.sources import Content
from scoring.bridge.refusal import Refusal
from scoring.formats.reading import Choices
from scoring.models import Upload

MOST_LINES = 250_000  # about 100 MB
_LEAST_SIZE = 100  # so that small files and refusals are limited too

_lock = threading.Lock()
_read: OrderedDict[tuple[str, str, str], Content | str] = OrderedDict()


def content_of(upload: Upload, choices: Choices) -> Content:
    key = upload.digest, upload.name, repr(choices)
    if (content := _read.get(key)) is None:
        try:
            content = Content.of(upload.data, upload.name, choices)
        except Refusal as refusal:
            content = str(refusal)
        with _lock:
            _read[key] = content
            size = sum(map(_size, _read.values()))
            while size > MOST_LINES and len(_read) > 1:
                size -= _size(_read.popitem(last=False)[1])
    if isinstance(content, str):
        raise Refusal(content)
    return content


def let_go(digests: set[str]) -> None:
    with _lock:
        for key in [key for key in _read if key[0] in digests]:
            del _read[key]


def _size(content: Content | str) -> int:
    return _LEAST_SIZE if isinstance(content, str) else max(content.size, _LEAST_SIZE)
