"""A player's address and consent, as staff, a members list, a merge or the player change them."""

from collections.abc import Sequence

from django.db import transaction

from scoring.bridge.facts import Person
from scoring.models import Address, Mail, Player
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
        _call_off(address)


@transaction.atomic
def unsubscribe(address: Address) -> None:
    lock_club(address.player.club_id)
    address.consent = Consent.STOPPED
    Address.objects.filter(pk=address.pk).update(consent=address.consent)
    _call_off(address)


def _call_off(address: Address) -> None:
    """What is on its way was meant for how things stood, but results follow a new address."""
    player = address.player
    unsent = player.mail.exclude(state=Mail.State.SENT)
    if address.email and address.consent == Consent.ASKED:
        unsent.exclude(session=None).update(to=address.email)
        unsent = unsent.filter(session=None)
    unsent.delete()
    player.address_requests.exclude(agreed_at=None).update(is_closed=True)


def take_from_list(club_id: int, listed: Sequence[tuple[Player, Person]]) -> None:
    """An address from the member or from staff outranks the list’s. A blank changes nothing."""
    stored = {each.player_id: each for each in Address.objects.filter(player__club=club_id)}
    new = []
    for player, person in listed:
        if player.pk not in stored:
            if not person.email and person.wants_results is not False:
                continue
            new.append(stored.setdefault(player.pk, Address(player=player)))
        address = stored[player.pk]
        was = address.email, address.consent, address.listed, address.listed_no
        if person.email and person.email != address.listed:
            if address.email in ("", address.listed):
                address.email = person.email
            address.listed = person.email
        if person.wants_results is not None:
            is_same_no = address.listed_no and not person.wants_results
            if address.consent != Consent.STOPPED and not is_same_no:
                has_asked = person.wants_results and address.email
                address.consent = Consent.ASKED if has_asked else Consent.NONE
            address.listed_no = not person.wants_results
        if (
            address.pk
            and (address.email, address.consent, address.listed, address.listed_no) != was
        ):
            address.save()
            if (address.email, address.consent) != was[:2]:
                _call_off(address)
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
        chosen.listed_no |= other.listed_no
        other.delete()
    chosen.player = kept
    chosen.save()
