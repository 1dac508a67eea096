"""One look at the Data Connector: take what the tables have entered, then send what has changed.

Nothing is acknowledged before it is committed, and nothing is recorded as sent before it is
accepted. So a server can be killed at any point, and the next look mends it. Needs the client.
"""

from collections.abc import Iterator

from scoring.actions.live.bridgemates import messages
from scoring.actions.live.bridgemates.connector import Batch, Connector, Failure, NoAnswer
from scoring.actions.live.bridgemates.results import pass_on
from scoring.actions.live.bridgemates.seats import Seated, seat_players
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import SEATS
from scoring.formats.member_numbers import number_key
from scoring.models import ConnectorLink
from scoring.models.live.bridgemates import PROBLEM_LENGTH
from scoring.queries.live.bridgemate_plan import Name, Plan, digest_of, plan_of, seat_key

State = ConnectorLink.State


def exchange(link: ConnectorLink) -> str:
    """Returns what went wrong, if anything did."""
    try:
        connector = Connector(link.guid)
        connector.require_answer()
        if link.state == State.UNSURE:
            _settle(link, connector)
        if link.state == State.ASKED:
            _start(link, connector)
        if link.state != State.RUNNING:
            return ""
        problems = (
            _reconnect(link, connector) if link.wants_reconnecting else _take(link, connector)
        )
        if link.session.is_live:
            problems += _send_changes(link, connector)
    except Failure as failure:
        return str(failure)
    return " ".join(problems)


def _move(link: ConnectorLink, state: ConnectorLink.State) -> bool:
    """Unless staff have decided otherwise meanwhile."""
    same = ConnectorLink.objects.filter(pk=link.pk, guid=link.guid, state=link.state)
    if has_moved := bool(same.update(state=state, sent=link.sent)):
        link.state = state
    return has_moved


def _start(link: ConnectorLink, connector: Connector) -> None:
    others = ConnectorLink.objects.filter(session__club=link.session.club_id).exclude(pk=link.pk)
    for other in others.filter(state=State.RUNNING):
        try:
            _take(other, Connector(other.guid))  # its last results, before the devices are cleared
        except NoAnswer:
            raise
        except Failure:
            pass  # the connector has forgotten that session
    plan = plan_of(link.session, {})
    if not plan.sections:
        raise Failure("The session has no movement to send.")
    link.sent = {"sections": plan.sections}
    if not _move(link, State.UNSURE):
        return
    try:
        connector.initialise(messages.event_message(link.guid, link.session, plan))
    except NoAnswer:
        raise
    except Failure:
        _move(link, State.ASKED)
        raise
    _note_running(link)


def _settle(link: ConnectorLink, connector: Connector) -> None:
    """Sending it again unasked could clear devices that are in play."""
    if not connector.has_the_session():
        raise Failure("The Data Connector did not confirm that it has the session. Send it again.")
    _note_running(link)


def _note_running(link: ConnectorLink) -> None:
    others = ConnectorLink.objects.filter(session__club=link.session.club_id).exclude(pk=link.pk)
    others.exclude(state=State.OVER).update(state=State.OVER)
    _move(link, State.RUNNING)


def _reconnect(link: ConnectorLink, connector: Connector) -> list[str]:
    """Once for each press, so that a refusal does not keep the results out."""
    link.wants_reconnecting = False
    link.save(update_fields=["wants_reconnecting"])
    try:
        connector.carry_on()
        return _take(link, connector, all_again=True)
    except Failure as failure:
        _note_left_out(link, [f"Reconnecting failed. {failure}"])
        raise


def _take(link: ConnectorLink, connector: Connector, all_again: bool = False) -> list[str]:
    notes: list[str] = []
    results = connector.results(all_again=all_again)
    if results.items:
        said = messages.said_in(results.items, link.sent.get("sections", {}), notes)
        pass_on(link.session, said, notes)
        _note_left_out(link, notes)
        connector.acknowledge(results)
    if not link.session.is_live:
        return []
    try:
        if (seats := connector.seats()).items:
            heard = list(_seated(seats, connector.players()))
            try:
                seat_players(link, heard, notes)
            except Refusal as refusal:
                link.refresh_from_db(fields=["sent", "heard"])
                notes.append(str(refusal))
            _note_left_out(link, notes)
            connector.acknowledge(seats)
    except NoAnswer:
        raise
    except Failure as failure:
        return [str(failure)]
    return []


def _seated(seats: Batch, players: Batch) -> Iterator[Seated]:
    def text(value: object) -> str:
        return " ".join("".join(filter(str.isprintable, str(value or ""))).split())

    added = {text(each.player_number): each for each in players.items}
    for each in seats.items:
        if each.direction and each.round_number in (0, 1) and isinstance(each.table_number, int):
            letter = "".join(filter(str.isalpha, text(each.section_letters)))[:3]
            seat = seat_key(letter, each.table_number, SEATS[each.direction - 1])
            number = text(each.player_number)
            named = each if each.last_name else added.get(number, each)
            name = Name(
                number * bool(number_key(number)), text(named.first_name), text(named.last_name)
            )
            if each.is_removal or any(name):
                yield Seated(seat, None if each.is_removal else name)


def _note_left_out(link: ConnectorLink, notes: list[str]) -> None:
    if notes:
        link.left_out = " ".join(notes)[:PROBLEM_LENGTH]
        link.save(update_fields=["left_out"])


def _send_changes(link: ConnectorLink, connector: Connector) -> list[str]:
    """One part that is refused does not hold up the others."""
    plan, problems = plan_of(link.session, link.sent), []
    for send in (_send_movement, _send_names, _send_deals):
        try:
            send(link, connector, plan)
        except NoAnswer:
            raise
        except Failure as failure:
            problems.append(str(failure))
    return problems


def _send_movement(link: ConnectorLink, connector: Connector, plan: Plan) -> None:
    for letter in plan.sections_due:
        section = plan.sections.get(letter)
        connector.update_section(messages.section_message(link.guid, letter, section))
        if section:
            link.sent["sections"][letter] = section
        else:
            del link.sent["sections"][letter]
        link.save(update_fields=["sent"])


def _send_names(link: ConnectorLink, connector: Connector, plan: Plan) -> None:
    if players := plan.players_due:
        connector.send_players([messages.player_message(link.guid, name) for name in players])
        _note_sent(link, "players", {digest_of(name): "" for name in players})
    if seats := plan.seats_due:
        connector.send_seats([messages.seat_message(link.guid, *each) for each in seats.items()])
        _note_sent(link, "seats", {seat: digest_of(name) for seat, name in seats.items()})


def _send_deals(link: ConnectorLink, connector: Connector, plan: Plan) -> None:
    if deals := plan.deals_due:
        connector.send_deals([messages.deal_message(link.guid, *each) for each in deals.values()])
        _note_sent(link, "deals", {key: str(deal) for key, (_, _, deal) in deals.items()})


def _note_sent(link: ConnectorLink, part: str, sent: dict[str, str]) -> None:
    link.sent[part] = link.sent.get(part, {}) | sent
    link.save(update_fields=["sent"])
