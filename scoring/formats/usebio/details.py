"""Optional elements that a file gives twice over, and differently."""

from scoring.formats.usebio.document import Node

_OF_AN_EVENT = {"EVENT_DESCRIPTION", "TITLE", "DATE", "SESSION_COUNT"}
_FIGURES = {"PERCENTAGE", "TOTAL_SCORE", "PLACE"}
_OPTIONAL = {
    "EVENT": _OF_AN_EVENT,
    "SESSION": _OF_AN_EVENT,
    "PAIR": {*_FIGURES, "HANDICAP"},
    "TEAM": _FIGURES,
    "PLAYER": {*_FIGURES, "PLAYER_NAME", "NATIONAL_ID_NUMBER", "CLUB_ID_NUMBER"},
    "TRAVELLER_LINE": {
        *("CONTRACT", "PLAYED_BY", "TRICKS", "LEAD"),
        *(
            f"{side}_{unit}_POINTS"
            for side in ("NS", "EW")
            for unit in ("MATCH", "CROSS_IMP", "BUTLER")
        ),
    },
}
_GIVE_THE_SCORE = {"CONTRACT", "PLAYED_BY", "TRICKS"}


def drop_disputed(node: Node, warnings: list[str]) -> None:
    """Removes them from the tree, since neither can be believed. Any other such is refused."""
    filled = [child for child in node.children if child.text]
    if len({child.tag for child in filled}) < len(filled):
        optional = _OPTIONAL.get(node.tag, set())
        if not any(child.tag == "SCORE" for child in filled):
            optional = optional - _GIVE_THE_SCORE
        for tag in sorted(optional):
            if len({child.text for child in filled if child.tag == tag}) > 1:
                node.children = [child for child in node.children if child.tag != tag]
                warnings.append(
                    f"Line {node.line}: There is more than one {tag} in this {node.tag}, and they "
                    "differ. They are left out."
                )
    for child in node.children:
        if child.children:
            drop_disputed(child, warnings)
