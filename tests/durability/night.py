"""A club night on a real installation."""

from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

# Each is a legal score at any vulnerability.
PART_SCORES = ["70", "80", "90", "110", "120", "130", "140", "150", "170"]
SERVER_GONE = (ConnectionError, HTTPException)


def start_night(installation):
    """The path of a draft with 98 empty lines, in a club whose director is dora."""
    return installation.python(
        "from tests.cast import add_staff, start_mitchell\n"
        "club = Club.objects.create(name='Riverside', slug='riverside')\n"
        "add_staff(club, 'dora', Role.DIRECTOR)\n"
        "print(start_mitchell(club).get_absolute_url())"
    ).strip()


def at_once(work, items):
    items = list(items)
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(work, items))


def texts(visitor, session):
    return {line["id"]: line["text"] for line in visitor.lines(session)}
