"""A member asks for their results, staff agree that the address is theirs, and a link confirms."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from scoring.actions.addresses.keeping import set_address
from scoring.actions.mail.outbox import mail_is_set_up, queue_mail
from scoring.actions.player_details import locked
from scoring.bridge.refusal import Refusal
from scoring.models import Address, AddressRequest, Club, Player
from scoring.models.locks import lock_club
from scoring.queries.addresses.requests import KEPT_FOR, LINK_LASTS, request_with, waiting_requests

WEEK, DAY, HOUR = timedelta(days=7), timedelta(days=1), timedelta(hours=1)
MOST_A_WEEK_FOR_AN_ADDRESS = 4
MOST_A_WEEK_FOR_A_PLAYER = 5
MOST_AN_HOUR_FROM_ONE_CONNECTION = 30  # a whole room may share it
MOST_A_DAY_IN_A_CLUB = 200


def can_send_links() -> bool:
    """A link needs the configured address, since a visitor can name any host."""
    return mail_is_set_up() and bool(settings.PUBLIC_URL)


@transaction.atomic
def ask(player: Player, email: str, connection: str) -> None:
    """Nothing that the visitor sees, a refusal included, depends on the address that is held."""
    player, now = locked(player), timezone.now()
    source = salted_hmac("address request source", connection, algorithm="sha256").hexdigest()
    everyone = AddressRequest.objects.all()
    everyone.filter(player__club=player.club_id, asked_at__lt=now - KEPT_FOR).delete()
    for alike, period, most in (
        (everyone.filter(email=email), WEEK, MOST_A_WEEK_FOR_AN_ADDRESS),
        (everyone.filter(player=player), WEEK, MOST_A_WEEK_FOR_A_PLAYER),
        (everyone.filter(source=source), HOUR, MOST_AN_HOUR_FROM_ONE_CONNECTION),
        (everyone.filter(player__club=player.club_id), DAY, MOST_A_DAY_IN_A_CLUB),
    ):
        if alike.filter(asked_at__gt=now - period).count() >= most:
            raise Refusal(
                "This has not been sent, because there have been too many requests like it "
                "lately. A scorer or a director can turn your results on for you."
            )
    waiting_requests(player.club).filter(player=player, email=email).update(is_closed=True)
    request = player.address_requests.create(email=email, source=source)
    if Address.objects.filter(player=player, email=email).exists():
        _send_link(request)


@transaction.atomic
def decide(club: Club, request_id: int, *, is_theirs: bool) -> AddressRequest:
    lock_club(club.pk)
    if not (request := waiting_requests(club).filter(pk=request_id).first()):
        raise Refusal("Nothing was done, because that request is no longer waiting.")
    if is_theirs:
        _send_link(request)
    else:
        request.is_closed = True
        request.save()
    return request


def _send_link(request: AddressRequest) -> None:
    request.agreed_at = timezone.now()
    request.save()
    player, club = request.player, request.player.club
    link = settings.PUBLIC_URL + reverse("confirm-address", args=[club.slug, request.key])
    text = (
        f"Somebody asked {club} to send the results of {player.public_name} to this address.\n\n"
        f"If that was you, open this link within {LINK_LASTS.days} days and press the button:\n\n"
        f"{link}\n\nIf it was not, ignore this message, and nothing will change.\n"
    )
    subject = f"Confirm your results by e-mail from {club}"
    queue_mail(club, request.email, subject, text, player=player, lifetime=LINK_LASTS)


@transaction.atomic
def confirm(club: Club, key: str) -> None:
    lock_club(club.pk)
    if not (request := request_with(club, key)):
        raise Refusal("This link has just expired, or has been used.")
    set_address(request.player, request.email, has_asked=True)
    request.player.address_requests.filter(email=request.email).update(is_closed=True)
