"""From PBN text to games.

A game is PBN's unit: a set of tags such as `[Board "1"]`, which describes one board or one table's
result on it. A tag may be followed by lines of data, such as the rows of a table.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from scoring.bridge.facts import MAX_RESULTS
from scoring.bridge.refusal import Refusal, naming
from scoring.formats.text import decode_text, is_utf8

T = TypeVar("T")

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
UNKNOWN = ("", "?", "-")

_OURS = b'[Application "clubscore"]'  # whose letters were checked as they were written
_HEAD_BYTES = 200_000
# Far beyond any session. They keep the refusal of a huge file quick.
_MOST_ITEMS = 500_000
_LONGEST_ITEM = 100_000
_SIGNATURE = re.compile(
    rb"(?:\A[\xef\xbb\xbf\xfe\xff]*|[\r\n])[ \t]*"
    rb'(?:%[ \t]*PBN[ \t]*\d|\[[ \t]*(?:Event|Site|Board|Dealer|Deal)[ \t]*"[^"\r\n]*"[ \t]*\])',
    re.IGNORECASE,
)
_CODE_PAGE = re.compile(rb"(?im)^%.{0,80}charset=(iso-8859-(?:[2-9]|1[3-6])|windows-125\d)\b")
_TOKEN = re.compile(
    r"(?P<gap>\n(?:[^\S\n]*+\n)++)|\n|^[ \t]*%.*|[^\S\n]+|;.*|\{[^}]*\}"
    # The second form of a value is for programs that leave quotes and backslashes unescaped.
    rf'|\[\s*(?P<name>\w+)\s*(?P<value>{STRING}|".{{0,999}}?")\s*\]'
    rf'|(?P<data>(?:{STRING}|[^"\[\];{{\n]++)++)'
    r"|(?P<fault>.)",
    re.MULTILINE,
)
_FAULTS = {"{": "A comment opens with { and never closes.", '"': "A quotation mark has no partner."}
_ENDS_IN_NAMES = re.compile(r"(?i)names[^;]{0,9}$")
_ONCE_IN_A_GAME = {"event", "board", "dealer", "vulnerable", "deal"}


def on_line(line: int) -> AbstractContextManager[None]:
    return naming(f"Line {line}")


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    value: str
    line: int
    data: list[tuple[int, str]] = field(default_factory=list)  # each with its line number


@dataclass(frozen=True, slots=True)
class Game:
    tags: dict[str, Tag]  # by name, in lower case

    @property
    def line(self) -> int:
        return (self.tag("Board") or next(iter(self.tags.values()))).line

    def tag(self, name: str) -> Tag | None:
        """Only if its value is known."""
        tag = self.tags.get(name.lower())
        return tag if tag and tag.value not in UNKNOWN else None

    def __getitem__(self, name: str) -> str:
        return tag.value if (tag := self.tag(name)) else ""

    def read(self, name: str, parse: Callable[[str], T]) -> T | None:
        if (tag := self.tag(name)) is None:
            return None
        with on_line(tag.line):
            return parse(tag.value)


def recognises(data: bytes) -> bool:
    if data.startswith((b"PK\x03\x04", b"%PDF", b"<?xml")):
        return False
    # Without its zeros, UTF-16 shows the same letters.
    return bool(_SIGNATURE.search(data[:_HEAD_BYTES].replace(b"\0", b"")))


def unquote(string: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", string[1:-1]).strip()


def quote(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def read_games(data: bytes, warnings: list[str]) -> Iterator[Game]:
    """One at a time, so that a file past a limit is refused without reading it all."""
    previous: dict[str, Tag] = {}
    standing: dict[str, Tag] = {}
    for tags in _joined(_paragraphs(_decode(data, warnings), warnings)):
        for key, tag in tags.items():
            # `#` repeats the last game's value, and `##text` holds until the tag is given again.
            if tag.value.startswith("##") and tag.value != "##":
                tags[key] = replace(tag, value=tag.value[2:].strip())
                standing[key] = Tag(tag.name, tags[key].value, tag.line)
            elif tag.value in ("#", "##"):
                tags[key] = replace(tag, value=previous[key].value if key in previous else "")
            else:
                standing.pop(key, None)
        previous |= tags
        yield Game(tags | {key: tag for key, tag in standing.items() if key not in tags})


def _decode(data: bytes, warnings: list[str]) -> str:
    if max(data.count(b"\n"), data.count(b"\r")) > _MOST_ITEMS:
        raise Refusal(
            f"The file has over {_MOST_ITEMS:,} lines. "
            f"A session can have {MAX_RESULTS:,} results at most."
        )
    if (declared := _CODE_PAGE.search(data[:_HEAD_BYTES])) and not is_utf8(data):
        with suppress(LookupError):
            data = data.decode(declared[1].decode(), errors="replace").encode()
    return decode_text(data, None if _OURS in data[:_HEAD_BYTES] else warnings, advice="")


def _paragraphs(text: str, warnings: list[str]) -> Iterator[dict[str, Tag]]:
    tags: dict[str, Tag] = {}
    last: Tag | None = None
    line, gap = 1, False
    for count, token in enumerate(_TOKEN.finditer(text)):
        if count > _MOST_ITEMS or len(token["data"] or "") > _LONGEST_ITEM:
            raise Refusal(f"Line {line}: There is more here than one session could hold.")
        if token["fault"]:
            fault = _FAULTS.get(token[0], 'A tag is damaged. It should look like [Board "1"].')
            raise Refusal(f"Line {line}: {fault}")
        if token["name"]:
            key = token["name"].lower()
            last = Tag(token["name"], unquote(token["value"]), line)
            if tags and (gap or (key in tags and key in _ONCE_IN_A_GAME)):
                yield tags
                tags = {}
            if key == "scoretable" and key in tags:
                raise Refusal(f"Line {line}: This board already has a ScoreTable.")
            tags.setdefault(key, last)
            gap = False
        elif last and _continues_names(last, line, token[0]):
            last.data[-1] = line, last.data[-1][1] + token[0]
        elif token["data"] and last:
            if not last.data and not re.fullmatch(r"(?i)auction|play|note|\w+table", last.name):
                warnings.append(f"Line {line}: The text after the {last.name} tag is ignored.")
            last.data.append((line, token[0]))
            if len(last.data) > MAX_RESULTS:
                raise Refusal(f"Line {line}: A session can have {MAX_RESULTS:,} results at most.")
        gap = gap or bool(token["gap"])
        line += token[0].count("\n")
    if tags:
        yield tags


def _continues_names(table: Tag, line: int, token: str) -> bool:
    """A semicolon begins a comment, but not in the middle of an unquoted `Ada Birch;Finn Reed`."""
    if not (token.startswith(";") and table.data and _ENDS_IN_NAMES.search(table.value)):
        return False
    last_line, row = table.data[-1]
    return last_line == line and row[-1].isalpha()


def _joined(paragraphs: Iterator[dict[str, Tag]]) -> Iterator[dict[str, Tag]]:
    """An empty line ends a game, unless nothing after it could begin another."""
    game: dict[str, Tag] = {}
    for tags in paragraphs:
        if not game.keys().isdisjoint(tags):
            yield game
            game = {}
        game |= tags
    if game:
        yield game
