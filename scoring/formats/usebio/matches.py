"""What a MATCH says of itself, at teams or at Swiss pairs."""

from collections.abc import Iterable, Iterator

from scoring.bridge.facts import MAX_BOARDS, MAX_NUMBER, EntrantKey
from scoring.bridge.refusal import Refusal
from scoring.formats.contents import Printed
from scoring.formats.details import optional
from scoring.formats.numerals import figure, number_up_to
from scoring.formats.usebio.deals import board_number
from scoring.formats.usebio.document import Node
from scoring.formats.usebio.event import by_section, stated

MOST_MATCHES = 10_000
NOTHING_TO_SCORE = (
    "The file has no matches (MATCH) or travellers (TRAVELLER_LINE), so it cannot be scored."
)


class Matches:
    """An event's MATCH elements, and the round of each."""

    def __init__(self, event: Node) -> None:
        self._found = list(by_section(event, "MATCH"))
        if len(self._found) > MOST_MATCHES:
            raise Refusal(f"The file is over the limit of {MOST_MATCHES:,} matches.")
        self._usual_length = number_up_to(MAX_BOARDS, stated(event, "BOARDS_PER_ROUND")) or 0
        self._latest: dict[EntrantKey, int] = {}
        self._rounds: dict[Node, int] = {}
        earlier = 0
        for holder in [*event.all("SESSION"), event]:
            own = {
                match: number
                for match in holder.descendants("MATCH")
                if match not in self._rounds and (number := _round_number(match))
            }
            # A later session may count its rounds from 1 again.
            start = earlier if min(own.values(), default=0) == 1 else 0
            self._rounds |= {match: start + number for match, number in own.items()}
            earlier = max(self._rounds.values(), default=0)

    def __iter__(self) -> Iterator[tuple[str, Node]]:
        """Each with the name of the SECTION around it, if any."""
        return (found for found in self._found if found[1].children)

    def round_of(self, match: Node, sides: Iterable[EntrantKey]) -> int:
        """Asked in the file's order. A match with no number follows its sides' last."""
        latest = {side: self._latest.get(side, 0) for side in sides}
        number = self._rounds.get(match) or max(latest.values(), default=0) + 1
        self._latest |= {side: max(number, last) for side, last in latest.items()}
        return number

    def length_of(self, match: Node) -> int:
        """How many boards were scheduled, or 0 if nothing shows it."""
        listed = set()
        for board in match.descendants("BOARD"):
            with board.place():
                listed.add(board_number(board))
        with match.place():
            span = board_span(match)
        # Two sets of boards that lie far apart are not one long match with a hole in it.
        is_broken = listed and max(listed) - min(listed) >= len(listed) < len(span) / 2
        if span and listed.issubset(span) and not is_broken:
            return len(span)
        return len(listed) or self._usual_length


def board_span(match: Node) -> range:
    first, last = (number_up_to(MAX_NUMBER, match[f"{e}_BOARD_NUMBER"]) for e in ("START", "END"))
    return range(first, last + 1) if first and last and last - first < MAX_BOARDS else range(0)


def printed(node: Node, warnings: list[str], *spellings: tuple[str, str]) -> Printed:
    """The two sides' figures, under the first pair of tags that has any."""
    for tags in spellings:
        with optional("It", warnings), node.place():
            texts = [node[tag] if node[tag].strip("-?* ") else "" for tag in tags]
            for tag, text in zip(tags, texts, strict=True):
                if text and figure(text) is None:
                    raise Refusal(f"The {tag} “{text}” is not a number.")
            if any(texts):
                return figure(texts[0]), figure(texts[1])
    return None, None


def _round_number(match: Node) -> int | None:
    with match.place():
        text = match["ROUND_NUMBER"] or match["ROUND"] or match.attributes.get("ROUND_NUMBER", "")
        number = number_up_to(MAX_NUMBER, text)
        if text and number is None:
            raise Refusal(f"“{text}” is not a round number from 1 to {MAX_NUMBER}.")
    return number
