"""The events and sessions of one file, each as a document of its own."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from scoring.formats.parts import check_count, describe, with_the_same_cards
from scoring.formats.usebio.deals import read_deals
from scoring.formats.usebio.document import Node

_FIGURES = ("PERCENTAGE", "TOTAL_SCORE", "PLACE", "ADJUSTMENT")


class Excerpt(NamedTuple):
    event: Node
    session: Node | None = None  # only if the event has several in the file
    sections: tuple[Node, ...] = ()  # only if the others had different cards

    @property
    def session_words(self) -> str:
        sessions = self.event.all("SESSION")
        return f"session {sessions.index(self.session) + 1}" if self.session else ""

    @property
    def date(self) -> str:
        holders = [self.session] if self.session else self.event.all("SESSION")
        return next(filter(None, (_text(node, "DATE") for node in [*holders, self.event])), "")

    @property
    def description(self) -> str:
        title = [_text(self.event, "EVENT_DESCRIPTION", "TITLE"), self.session_words]
        letters = [name for each in self.sections if (name := each.attributes.get("SECTION_ID"))]
        return describe(", ".join(filter(None, title)), self.date, letters)

    def inside(self, tag: str) -> set[Node]:
        holders = self.sections or (self.session or self.event,)
        return {node for holder in holders for node in holder.descendants(tag)}


def excerpts_of(root: Node) -> list[Excerpt]:
    excerpts = []
    for event in root.descendants("EVENT"):
        played = [each for each in event.all("SESSION") if any(each.descendants("TRAVELLER_LINE"))]
        # A match or a Swiss runs on from one session to the next.
        apart = len(played) > 1 and not any(event.descendants("MATCH"))
        for session in played if apart else [None] * bool(event.children):
            excerpts += [Excerpt(event, session, own) for own in _by_cards(session or event)]
            check_count(len(excerpts))
    return excerpts


def document_of(
    root: Node, excerpt: Excerpt, excerpts: Collection[Excerpt], warnings: list[str]
) -> Node:
    """The file as it would be with only this excerpt."""
    event, session, sections = excerpt
    unwanted = set(root.descendants("EVENT")) - {event}
    if session:
        unwanted |= set(event.all("SESSION")) - {session}
        unwanted.update(event.all("SESSION_COUNT"), event.all("DATE") * bool(session.all("DATE")))
    if sections:
        unwanted |= set(event.descendants("SECTION")) - set(sections)
    # An event's own list of entrants has their figures over all of its sessions or sections.
    for tag in ("PAIR", "TEAM", "PLAYER"):
        own = excerpt.inside(tag)
        for node in set(event.descendants(tag)) - own:
            is_listed_again = any(each.children for each in own)
            figures = (child for child in node.children if child.tag in _FIGURES)
            unwanted.update([node] if is_listed_again else figures)

    loose = set(root.descendants("HANDSET")).difference(*(e.inside("HANDSET") for e in excerpts))
    others = [other for other in excerpts if other != excerpt]
    if excerpt.inside("HAND") and others:
        unwanted |= loose
    elif loose and any(_may_have_had_other_cards(excerpt, other) for other in others):
        unwanted |= loose
        warnings.append(
            "The file does not say which session its deals are for, so they are left out."
        )
    return _without(root, unwanted)


def _may_have_had_other_cards(one: Excerpt, other: Excerpt) -> bool:
    """Events that are played side by side share their boards."""
    ours, theirs = ({node.text for node in each.inside("BOARD_NUMBER")} for each in (one, other))
    return (one.event is other.event or one.date != other.date) and not ours.isdisjoint(theirs)


def _by_cards(holder: Node) -> list[tuple[Node, ...]]:
    sections = [each for each in holder.descendants("SECTION") if any(each.descendants("BOARD"))]
    if len(sections) < 2:
        return [()]
    cards = {each: {deal.board: deal.hands for deal in read_deals(each, [])} for each in sections}
    sets = with_the_same_cards(cards)
    return [tuple(each) for each in sets] if len(sets) > 1 else [()]


def _text(node: Node, *tags: str) -> str:
    return next((child.text for tag in tags for child in node.all(tag) if child.text), "")


def _without(node: Node, unwanted: set[Node]) -> Node:
    if node.tag == "BOARD" or not unwanted or not node.children:
        return node
    kept = [_without(child, unwanted) for child in node.children if child not in unwanted]
    return replace(node, children=kept)
