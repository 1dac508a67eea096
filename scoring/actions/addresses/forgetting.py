"""The addresses of a player who is being erased."""

import re
from contextlib import suppress

from django.db.models import Q

from scoring.bridge.refusal import Refusal
from scoring.formats.members import looks_like_members, read_members
from scoring.models import Address, Pair, Player, ScoreQuery, Upload
from scoring.queries.mentions import Mentions


def forget_addresses(player: Player, mentions: Mentions, gap: str) -> list[int]:
    """Returns the waiting files that hold one. A spouse who shares it keeps their own copy."""
    club, held = player.club, Address.objects.filter(player=player)
    theirs = {email for both in held.values_list("email", "listed") for email in both if email}
    theirs.update(player.address_requests.values_list("email", flat=True))
    held.delete()
    player.address_requests.all().delete()

    seats = Pair.objects.filter(Q(first_player=player) | Q(second_player=player))
    pairs, asked_from = set(seats.values_list("pk", flat=True)), set()
    typed = re.compile("|".join(map(re.escape, theirs)) or "(?!)", re.IGNORECASE)
    for query in ScoreQuery.objects.filter(session__club=club):
        was = query.email, query.text, query.asker, query.answer
        is_named = mentions.replace(query.asker, "", parts=False, any_case=True) != query.asker
        if query.email in theirs or query.pair_id in pairs or is_named:
            asked_from.add(query.email)
            query.email = ""
        query.text, query.answer = typed.sub(gap, query.text), typed.sub(gap, query.answer)
        query.asker = "" if typed.search(query.asker) else query.asker
        if (query.email, query.text, query.asker, query.answer) != was:
            query.save()
    reached = (theirs | asked_from) - {""}  # sent mail has no address, and is only counted
    club.mail.filter(Q(player=player) | Q(player=None, to__in=reached)).delete()
    waiting = club.uploads.filter(session=None) if theirs else club.uploads.none()
    return [upload.pk for upload in waiting.iterator(1) if _lists_any(upload, theirs)]


def _lists_any(upload: Upload, emails: set[str]) -> bool:
    data = upload.data
    with suppress(Refusal):
        people = read_members(data, upload.name)[0] if looks_like_members(data) else []
        if any(person.email in emails for person in people):
            return True
    return any(email.encode() in data.lower() for email in emails)
