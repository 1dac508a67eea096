"""What a file tells a national body about the club, and about what to charge."""

from dataclasses import dataclass, replace

from scoring.bridge.facts import SessionFacts
from scoring.formats.details import optional
from scoring.formats.usebio.document import Node
from scoring.formats.usebio.event import stated


@dataclass(frozen=True)
class Contact:
    name: str = ""
    phone: str = ""
    email: str = ""


@dataclass(frozen=True)
class Sender:
    club_number: str = ""
    country: str = ""
    contact: Contact | None = None
    is_australian: bool = False


ANY_CLUB = Sender()


def with_charge_code(facts: SessionFacts, event: Node, warnings: list[str]) -> SessionFacts:
    if code := stated(event, "P2P_CHARGE_RATE"):
        with optional("The charge code", warnings):
            return replace(facts, rules=replace(facts.rules, charge_code=code))
    return facts
