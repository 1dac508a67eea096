"""A player's address and consent, as staff, a members list, a merge or the player change them."""

from collections.abc import Sequence

from django.db import transaction

from scoring.actions.mail.outbox import withdraw_mail
from scoring.bridge.facts import Person
from scoring.models import Address, Player
from scoring.models.locks import lock_club

Consent = Address.Consent


def set_address(player: Player, email: str, has_asked: bool) -> None:
    """Under the club's lock. Taking a tick away is an unsubscribe, which no list can undo."""
    address = Address.objects.filter(player=player).first() or Address(player=player)
    was = address.email, address.consent
    address.email = email
    if has_asked:
        address.consent = Consent.ASKED
    elif address.consent == Consent.ASKED:
        address.consent = Consent.STOPPED
    if (address.email, address.consent) != was:
        address.save()
        _call_off(player)


@transaction.atomic
def unsubscribe(address: Address) -> None:
    lock_club(address.player.club_id)
    Address.objects.filter(pk=address.pk).update(consent=Consent.STOPPED)
    _call_off(address.player)


def _call_off(player: Player) -> None:
    """What is on its way was meant for how things stood before."""
    withdraw_mail(player)
    player.address_requests.exclude(agreed_at=None).update(is_closed=True)


def take_from_list(club_id: int, listed: Sequence[tuple[Player, Person]]) -> None:
    """An address from the member or from staff outranks the list’s. A blank changes nothing."""
    stored = {each.player_id: each for each in Address.objects.filter(player__club=club_id)}
    new = []
    for player, person in listed:
        if player.pk not in stored:
            if not person.email:
                continue
            new.append(stored.setdefault(player.pk, Address(player=player)))
        address = stored[player.pk]
        was = address.email, address.consent, address.listed
        if person.email and person.email != address.listed:
            if address.email in ("", address.listed):
                address.email = person.email
            address.listed = person.email
        if person.wants_results is not None and address.consent != Consent.STOPPED:
            has_asked = person.wants_results and address.email
            address.consent = Consent.ASKED if has_asked else Consent.NONE
        if address.pk and (address.email, address.consent, address.listed) != was:
            address.save()
            if (address.email, address.consent) != was[:2]:
                _call_off(player)
    Address.objects.bulk_create(new, 200)


def merge_addresses(kept: Player, duplicate: Player) -> None:
    """The address that asked wins, unless it has also unsubscribed. Old links go on working."""
    duplicate.address_requests.update(player=kept)
    duplicate.mail.update(player=kept)
    both = sorted(
        Address.objects.filter(player__in=[kept, duplicate]),
        key=lambda each: (not each.email, each.consent != Consent.ASKED, each.player_id != kept.pk),
    )
    if not both:
        return
    chosen, *others = both
    for other in others:
        asked_elsewhere = chosen.consent == Consent.ASKED and other.email not in ("", chosen.email)
        if other.consent == Consent.STOPPED and not asked_elsewhere:
            chosen.consent = Consent.STOPPED
        chosen.keys += f" {other.keys}"
        chosen.listed = chosen.listed or other.listed
        other.delete()
    chosen.player = kept
    chosen.save()
