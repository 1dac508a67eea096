"""What a file tells a national body about the club, and about what to charge."""

from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from scoring.bridge.facts import SessionFacts
from scoring.formats.details import optional
from scoring.formats.usebio.document import Node
from scoring.formats.usebio.elements import add
from scoring.formats.usebio.event import stated


@dataclass(frozen=True)
class Sender:
    club_number: str = ""
    country: str = ""
    contact: tuple[str, str, str] = ("", "", "")  # a name, a telephone number and an address
    is_australian: bool = False
    event_id: str = ""  # which only an Australian file has


ANY_CLUB = Sender()


def add_sender(root: Element, sender: Sender, charge_code: str) -> None:
    """Each element goes where EBUScore puts it."""
    club, event = root
    add(club, CLUB_ID_NUMBER=sender.club_number)
    made, contact = Element("EVENT"), Element("CONTACT")
    add(made, COUNTRY=sender.country, P2P_CHARGE_RATE=charge_code)
    add(contact, **dict(zip(("FULL_NAME", "TELEPHONE", "EMAIL"), sender.contact, strict=True)))

    def place_of(tag: str) -> int:
        return [child.tag for child in event].index(tag)

    before = {"COUNTRY": "BOARD_SCORING_METHOD", "P2P_CHARGE_RATE": "MPS_AWARDED_FLAG"}
    for element in made:
        event.insert(place_of(before[element.tag]), element)
    if len(contact):
        event.insert(place_of("MPS_AWARDED_FLAG") + 1, contact)


def with_charge_code(facts: SessionFacts, event: Node, warnings: list[str]) -> SessionFacts:
    if code := stated(event, "P2P_CHARGE_RATE"):
        with optional("It", warnings):
            return replace(facts, rules=replace(facts.rules, charge_code=code))
    return facts
