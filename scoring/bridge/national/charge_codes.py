"""The code by which a national body bills a session: USEBIO's `P2P_CHARGE_RATE`."""

import re

from scoring.bridge.refusal import Refusal

CODE_LENGTH = 4
SUPERVISED = "11"
KNOWN_CODES = {
    "10": "an ordinary session",
    SUPERVISED: "supervised play, with no masterpoints",
    "22": "novices",
}


def check_charge_code(code: str) -> None:
    if not re.fullmatch(f"[0-9]{{0,{CODE_LENGTH}}}", code):
        raise Refusal(
            f"“{code[:20]}” is not a charge code. Give up to {CODE_LENGTH} digits, such as 10."
        )
