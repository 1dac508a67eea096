"""What kind of event a file holds, and where in it the pairs and boards are."""

import re
from collections.abc import Iterator

from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method
from scoring.formats.usebio.document import Node

# A word in the event's type, and an element that only such an event has.
_OTHER_EVENTS = (
    ("a teams", r"TEAM|^KO$|KNOCK", "TEAM"),
    ("an individual", "INDIV", "N_PLAYER_NUMBER"),
    ("a Swiss pairs", "SWISS", "MATCH"),
)
_METHODS = {
    Method.BUTLER: ("BUTLER", "NS_BUTLER_POINTS"),
    Method.CROSS_IMPS: ("CROSS|X_?IMP", "NS_CROSS_IMP_POINTS"),
    Method.MATCHPOINTS: (r"MATCH.?POINT|^MPS?(_|$)", "NS_MATCH_POINTS"),
}


def check_kind(event: Node) -> None:
    kind = _kind(event)
    for name, word, tag in _OTHER_EVENTS:
        if re.search(word, kind) or any(event.descendants(tag)):
            raise Refusal(f"This is {name} event. Only ordinary pairs events can be read.")
    if kind and not re.search("PAIR|IMP|BUTLER|AGGREGATE", kind):
        raise Refusal(f"This event's type is “{kind}”. Only pairs events can be read.")


def read_method(event: Node, chosen: Method | None) -> Method | None:
    """None if the file does not say which of our methods it used, and one was chosen."""
    holders = [event, *event.all("SESSION"), *event.descendants("SECTION")]
    stated = [holder["BOARD_SCORING_METHOD"].upper() for holder in holders]
    stated += [_kind(event), event["SCORING_METHOD"].upper()]
    words = next((text for text in stated if text not in ("", "PAIRS")), "")
    for method, (word, _) in _METHODS.items():
        if re.search(word, words):
            return method
    if not words or "IMP" in words:
        for method, (_, tag) in _METHODS.items():
            fits = not words or method is not Method.MATCHPOINTS
            if fits and any(node.text for node in event.descendants(tag)):
                return method
    if not words:
        return Method.MATCHPOINTS
    if chosen:
        return None
    raise Refusal(
        f"The event is scored by “{words}”, which does not say matchpoints, cross-IMPs or "
        "Butler. To score it by one of those, give --method."
    )


def by_section(node: Node, tag: str, section: str = "") -> Iterator[tuple[str, Node]]:
    """Each PAIR or BOARD of the results, with the name of the SECTION around it, if any."""
    for place, child in enumerate(node.all("SECTION"), 1):
        yield from by_section(child, tag, child.attributes.get("SECTION_ID") or str(place))
    for child in node.children:
        if child.tag == tag:
            yield section, child
        elif child.tag not in ("SECTION", "HANDSET", "BOARD", "PAIR"):
            yield from by_section(child, tag, section)


def _kind(event: Node) -> str:
    return (event.attributes.get("EVENT_TYPE") or event["EVENT_TYPE"]).upper()
