"""Made-up players, some better than others."""

from dataclasses import dataclass
from random import Random

_FIRST_NAMES = """Ada Finn Beatrice Colin Deepa Edmund Fiona Gareth Hilary Imran Joyce Keith Leila
    Malcolm Nora Owen Priya Quentin Rosalind Stefan Tessa Uma Victor Wendy Xavier Yvonne Zoë
    Alistair Bronwen Cedric Dilys Emeka Frances Gordon Helena Ivor Judith Kenji Lorna Martin Nuala
    Oscar Pauline René"""
_SURNAMES = """Birch Reed Ashworth Bellamy Chandra Dunmore Ellery Fairbairn Garland Hussain Ingram
    Jessop Kowalski Lindqvist Marlowe Nakamura O’Dell Pemberton Quayle Rowntree Sandhu Thackeray
    Underhill Varga Whitlock Yardley Zielinski Abara Blackwood Castellan Devereux Eastwick Fenwick
    Greaves Holloway Iversen Kerrigan Loxley Moreau Norcott Okafor Prentice Redfern Stanhope"""


@dataclass(frozen=True, slots=True)
class MadeUpPlayer:
    name: str
    skill: float  # in standard deviations from the club's average


Partnership = tuple[MadeUpPlayer, MadeUpPlayer]


def made_up_partnerships(count: int, chance: Random) -> list[Partnership]:
    """Up to 968 of them, with no name twice. Partners are of a similar standard."""
    firsts, surnames = _FIRST_NAMES.split(), _SURNAMES.split()

    def player(index: int, standard: float) -> MadeUpPlayer:
        lap, place = divmod(index, len(firsts))
        # The stride keeps first names and surnames from running through the alphabet together.
        name = f"{firsts[place]} {surnames[(17 * place + lap) % len(surnames)]}"
        return MadeUpPlayer(name, standard + chance.gauss(0, 0.3))

    standards = [chance.gauss(0, 1) for _ in range(count)]
    return [
        (player(2 * index, standard), player(2 * index + 1, standard))
        for index, standard in enumerate(standards)
    ]


def turnout(regulars: list[Partnership], pairs: int, chance: Random) -> list[Partnership]:
    """Who comes tonight, in the order they sit down. Two pairs have swapped partners."""
    present = chance.sample(regulars, pairs)
    (first, second), (third, fourth) = present[:2]
    present[:2] = (first, third), (second, fourth)
    chance.shuffle(present)
    return present
