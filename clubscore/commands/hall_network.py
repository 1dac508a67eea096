"""What `serve` says about being reached from other devices."""

from collections.abc import Iterator

from django.conf import settings

from scoring.models import TableCard
from scoring.queries.live.network import Network


def hall_network_words(local: str) -> Iterator[str]:
    reach = Network(local)
    if settings.PUBLIC_URL:
        yield f"Its public address is {settings.PUBLIC_URL}/"
    elif reach.is_shut:
        yield "Only this computer can reach it. To let phones in, add --host 0.0.0.0"
    elif reach.sites:
        yield f"Phones on this network reach it at {' or '.join(f'{s}/' for s in reach.sites)}"
    else:
        yield "This computer is on no network yet, so phones cannot reach it."
    printed = TableCard.objects.exclude(printed_site="").filter(club__is_demo=False)
    for site in reach.lost(set(printed.values_list("printed_site", flat=True))):
        yield f"WARNING: the printed table cards say {site}, which no longer leads here."
