"""Carrying out a plan, whole or not at all, and holding the lock only briefly.

The new sessions of a large batch are written out of sight first. One last transaction then checks
that the plan still fits the club, and brings everything into view. If not, it is made again.
"""

from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import asdict

from django.db import DatabaseError, transaction
from django.utils import timezone

from scoring.actions.batch.giving_way import giving_way
from scoring.actions.batch.handicaps import Handicaps, handicaps_for
from scoring.actions.batch.nights import Night
from scoring.actions.batch.plan import Act, Plan, Step
from scoring.actions.batch.writing import Written, write_night
from scoring.actions.hand_records import attach_deals
from scoring.actions.later_copy import CORRECTED_FILE, LATER_COPY, apply_update
from scoring.actions.sessions import publish as publish_session
from scoring.models import Club, ClubSession, Pair, Upload, User
from scoring.models.guard import update_unrecorded
from scoring.models.locks import lock_club, lock_list_of_clubs
from scoring.models.plain_sql import as_stored, execute_many
from scoring.models.staging import StandIn, Turns, clear_abandoned_imports, in_chunks
from scoring.queries.ratings import method_of

TRIES_WITHOUT_THE_LOCK = 3
# Up to this much is written in the last transaction itself.
FEW_SESSIONS, FEW_LINES = 3, 400

Planner = Callable[[Club], Plan]


def import_batch(club: Club, planner: Planner, user: User | None, *, publish: bool) -> Plan:
    """Returns the plan that was carried out. A club that is not yet saved is made with the rest."""
    clear_abandoned_imports()
    batch = _Batch(club, user, publish)
    try:
        with giving_way():
            tries = 0
            while not (plan := batch.attempt(planner, locked=tries >= TRIES_WITHOUT_THE_LOCK)):
                tries += 1
            return plan
    finally:
        # A later import clears it away, if the disk is too full or too busy for that now.
        with suppress(DatabaseError):
            batch.clear_away()


class _Batch:
    def __init__(self, club: Club, user: User | None, publish: bool) -> None:
        self.club, self.user, self.publish = club, user, publish
        self._stand_in: StandIn | None = None
        self._staged: dict[str, Written] = {}  # which a second plan can use again

    @property
    def stand_in(self) -> StandIn:
        self._stand_in = self._stand_in or StandIn()
        return self._stand_in

    def clear_away(self) -> None:
        if self._stand_in:
            self._stand_in.clear_away()

    def attempt(self, planner: Planner, *, locked: bool) -> Plan | None:
        with transaction.atomic() if locked else nullcontext():
            if locked:
                self._lock()
            plan = planner(self._stored_club() or self.stand_in.club)
            steps_of = defaultdict(list)
            for step in plan.steps:
                steps_of[step.night].append(step)
                _prepare_upload(step)
            new = {night: steps_of[night] for night in plan.nights.new}
            handicaps = self._handicaps(plan)
            written = self._stage(new) if _is_large(plan) else {}
            with transaction.atomic():
                self._lock()
                stored = self._stored_club()
                if (stored and stored.pk != plan.club.pk) or not plan.is_current():
                    return None
                self._claim(plan, is_new_club=stored is None)
                written = written or {
                    night: self._write(Turns(), plan.club, night, steps)
                    for night, steps in new.items()
                }
                plan.roll.save()
                _show(plan.club, written, handicaps)
                for step in plan.steps:
                    self._finish(plan.club, step)
        return plan

    def _stored_club(self) -> Club | None:
        """Another import may have made the new club meanwhile."""
        if self.club.pk:
            return self.club
        return Club.objects.filter(slug__iexact=self.club.slug).first()

    def _lock(self) -> None:
        if not self.club.pk:
            lock_list_of_clubs()
        if stored := self._stored_club():
            lock_club(stored.pk)

    def _handicaps(self, plan: Plan) -> dict[Night, Handicaps]:
        method = method_of(plan.club) if self.publish else None
        nights = [night for night in plan.nights.new if night.has_scores]
        return handicaps_for(plan.club, method, nights) if method and nights else {}

    def _stage(self, new: dict[Night, list[Step]]) -> dict[Night, Written]:
        written, stand_in = {}, self.stand_in
        for night, steps in new.items():
            made_of = repr([(s.source.upload.digest, s.part, s.source.options) for s in steps])
            if made_of not in self._staged:
                self._staged[made_of] = self._write(stand_in, stand_in.club, night, steps)
            written[night] = self._staged[made_of]
        stand_in.rest()
        return written

    def _write(self, turns: Turns, club: Club, night: Night, steps: list[Step]) -> Written:
        uploads = [step.kept for step in steps if step.kept]
        return write_night(turns, club, self.user, night, uploads, self.publish)

    def _claim(self, plan: Plan, is_new_club: bool) -> None:
        if self._stand_in:
            self._stand_in.keep_alive()
        if is_new_club:
            self.stand_in.become(self.club)
            plan.club.refresh_from_db()
        used = {step.source.upload.pk for step in plan.steps}
        Upload.objects.filter(pk__in=used - {None}, session=None).delete()

    def _finish(self, club: Club, step: Step) -> None:
        if (night := step.night) is None or step.act is Act.REPEAT:
            return
        if not night.is_new:
            self._change(club, night.session, step)
        if self.publish and step.kept:
            if not night.has_scores:
                step.notes.append("It has no scores yet, so it is not published.")
            elif not night.session.is_published:
                publish_session(night.session, self.user)

    def _change(self, club: Club, session: ClubSession, step: Step) -> None:
        if step.act is Act.DEALS and step.reading:
            attach_deals(session, self.user, step.reading.facts.deals)
        if step.update and step.kept:
            summary = LATER_COPY if step.is_copy else CORRECTED_FILE
            if step.update.changes_anything and (
                change := apply_update(session, self.user, step.update, step.seats, summary)
            ):
                step.kept.report["revision"] = change.revision
                session.refresh_from_db()
            step.kept.club, step.kept.session = club, session
            step.kept.save()


def _is_large(plan: Plan) -> bool:
    new = plan.nights.new
    return len(new) > FEW_SESSIONS or sum(len(night.facts.lines) for night in new) > FEW_LINES


def _prepare_upload(step: Step) -> None:
    if step.kept and step.baseline:
        step.kept.packed, step.kept.baseline = step.source.upload.packed, step.baseline.packed()
        if proof := step.reading and step.reading.proof:
            step.kept.report = {"proof": proof.summary, "differences": proof.differences}


def _show(club: Club, written: dict[Night, Written], handicaps: dict[Night, Handicaps]) -> None:
    """Gives the new sessions their club and their players."""
    now = timezone.now()
    for ids in in_chunks([each.session.pk for each in written.values()]):
        update_unrecorded(ClubSession.objects.filter(pk__in=ids), club=club, changed_at=now)
        Upload.objects.filter(session__in=ids).update(club=club)
    for night, each in written.items():
        night.session, each.session.club = each.session, club
    execute_many(
        f"UPDATE {Pair._meta.db_table} SET first_player_id = %s, second_player_id = %s "
        "WHERE id = %s",
        [
            (first and first.pk, second and second.pk, each.pair_ids[key])
            for night, each in written.items()
            for key, (first, second) in night.seats.items()
            if key in each.pair_ids
        ],
    )
    if handicaps and (method := method_of(club)):
        for ids in in_chunks([night.session.pk for night in handicaps]):
            rated = ClubSession.objects.filter(pk__in=ids)
            update_unrecorded(rated, stored_handicap_method=asdict(method))
        for night in handicaps:
            night.session.stored_handicap_method = asdict(method)
        execute_many(
            f"UPDATE {Pair._meta.db_table} SET handicap = %s WHERE id = %s",
            [
                as_stored((handicap, written[night].pair_ids[key]))
                for night, given in handicaps.items()
                for key, handicap in given.items()
            ],
        )
