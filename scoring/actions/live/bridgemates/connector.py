"""The Data Connector, through its makers' client. Import this only if that is installed.

The client gives failures as values, and gives a failed poll as an empty queue. Here each is raised.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPException
from typing import Any, NamedTuple

import bridgemate_dataconnector as makers
from bridgemate_dataconnector import dto
from bridgemate_dataconnector.dto import DataConnectorResponseData as Data
from bridgemate_dataconnector.dto import ErrorType
from bridgemate_dataconnector.dto import ScoringProgramDataConnectorCommands as Command
from django.conf import settings

SECONDS_FOR_AN_ANSWER = 10
DETAIL_LENGTH = 300
_START_AND_READ = dto.InitDTO.StartBCS + dto.InitDTO.Command_StartReading


class Failure(Exception):
    """In words for staff, and without the licence key."""

    def __init__(self, words: str, detail: object = "") -> None:
        said = str(detail)
        for key in filter(
            None, (settings.BRIDGEMATE_KEY, json.dumps(settings.BRIDGEMATE_KEY)[1:-1])
        ):
            said = said.replace(key, "[the key]")
        said = " ".join("".join(x if x.isprintable() else " " for x in said).split())
        super().__init__(f"{words} {said[:DETAIL_LENGTH]}".strip())


class NoAnswer(Failure):
    """So what was sent may or may not have arrived."""


class Batch(NamedTuple):
    items: list[Any]
    last_id: int
    accept: Command | None  # None for what need not be acknowledged


class Connector:
    def __init__(self, guid: str) -> None:
        if not settings.BRIDGEMATE_URL:  # the client would go looking for one
            raise Failure("CLUBSCORE_BRIDGEMATE_URL is not set.")
        self.guid = guid
        self._client = makers.DataConnectorClient(
            settings.BRIDGEMATE_ID,
            settings.BRIDGEMATE_KEY,
            base_address=settings.BRIDGEMATE_URL,
            transport=makers.UrllibTransport(SECONDS_FOR_AN_ANSWER),
        )

    def require_answer(self) -> None:
        with _broken_answers():
            response = self._client.connect()
        if response.data_type is not Data.OK:
            detail = _detail(response)
            why = detail.partition("' ")[2] if detail.startswith("Request to") else ""
            raise NoAnswer(
                "The Data Connector does not answer. Check that its computer is on, and that "
                "Bridgemate Control Software listens to the network.",
                f"(The request {why.rstrip('.')}.)" if why else "(Something else has its address.)",
            )

    def initialise(self, event: dto.InitDTO) -> None:
        """This clears the devices."""
        event.commands = _START_AND_READ + dto.InitDTO.Command_Reset
        self._send("the session", makers.validate_init_dto, event, self._client.initialize)

    def carry_on(self) -> None:
        event = dto.ContinueDTO(
            event_guid=self.guid, club_id=settings.BRIDGEMATE_ID, commands=_START_AND_READ
        )
        self._send("reconnecting", makers.validate_continue_dto, event, self._client.continue_event)

    def has_the_session(self) -> bool:
        response = self._request(Command.GetAllMovements)
        if response.error_type in (ErrorType.NoData, ErrorType.EntryUnknown, ErrorType.Movement):
            return False
        _require_success(response, "a question about the session")
        with _broken_answers():
            sections = json.loads(response.serialized_data or "[]")
        return isinstance(sections, list) and bool(sections)

    def update_section(self, section: dto.SectionUpdateDTO) -> None:
        validate, send = makers.validate_section_update_dto, self._client.update_movement
        self._send(f"section {section.letters}’s movement", validate, section, send)

    def send_players(self, players: list[dto.PlayerDataDTO]) -> None:
        validate, send = makers.validate_player_data_dto, self._client.send_player_data
        self._send_all("the club’s players", validate, players, send)

    def send_seats(self, seats: list[dto.ParticipationDTO]) -> None:
        validate, send = makers.validate_participation_dto, self._client.send_participations
        self._send_all("the names", validate, seats, send)

    def send_deals(self, deals: list[dto.HandrecordDTO]) -> None:
        validate, send = makers.validate_handrecord_dto, self._client.send_handrecords
        self._send_all("the deals", validate, deals, send)

    def results(self, *, all_again: bool) -> Batch:
        poll = Command.PollQueueForAllResults if all_again else Command.PollQueueForNewResults
        return self._poll(poll, Data.Results, dto.ResultDTO, Command.AcceptResultQueueItems)

    def seats(self) -> Batch:
        poll, accept = Command.PollQueueForNewParticipations, Command.AcceptParticipantQueueItems
        return self._poll(poll, Data.Participations, dto.ParticipationDTO, accept)

    def players(self) -> Batch:
        """All that were added at the devices, since one may come well before their seat."""
        poll = Command.PollQueueForAllPlayerData
        return self._poll(poll, Data.PlayerData, dto.PlayerDataDTO, None)

    def acknowledge(self, batch: Batch) -> None:
        if batch.items and batch.accept:
            _require_success(self._request(batch.accept, str(batch.last_id)), "an acknowledgement")

    def _poll(self, command: Command, kind: Data, item: Any, accept: Command | None) -> Batch:
        response = self._request(command)
        if response.error_type is ErrorType.NoData:
            return Batch([], 0, None)
        _require_success(response, "a request for what the tables have entered")
        with _broken_answers():
            text = (response.serialized_data or "").strip() if response.data_type is kind else ""
            items = [item.from_dict(each) for each in json.loads(text or "[]")]
        return Batch(items, response.last_queue_item_id, accept)

    def _request(self, command: Command, data: str = "") -> dto.ScoringProgramResponse:
        request = dto.ScoringProgramRequest(command, session_guid=self.guid, serialized_data=data)
        with _broken_answers():
            return self._client.send_request(request)

    def _send(self, what: str, validate: Callable[[Any], bool], message: Any, send: Any) -> None:
        _require_valid(what, validate, [message])
        with _broken_answers():
            _require_success(send(message), what)

    def _send_all(
        self, what: str, validate: Callable[[Any], bool], messages: Sequence[Any], send: Any
    ) -> None:
        _require_valid(what, validate, messages)
        if messages:
            with _broken_answers():
                _require_success(send(self.guid, messages), what)


def _require_valid(what: str, validate: Callable[[Any], bool], messages: Sequence[Any]) -> None:
    for message in messages:
        if not validate(message):
            raise Failure(f"Bridgemates cannot take {what}.", message.validation_messages[0])


def _require_success(response: dto.ScoringProgramResponse, what: str) -> None:
    error = response.error_type
    if error is ErrorType.NoUpdates:
        return  # it has all this already
    if error in (ErrorType.NoConnection, ErrorType.EmptyResponse, ErrorType.TimeOut):
        raise NoAnswer(f"The Data Connector gave no answer to {what}.", _detail(response))
    if error or response.data_type in (Data.None_, Data.Error, Data.Paused):
        raise Failure(f"The Data Connector refused {what}.", _detail(response) or error.name)


def _detail(response: dto.ScoringProgramResponse) -> str:
    try:
        return str(json.loads(response.serialized_data or '""'))
    except (ValueError, TypeError):
        return str(response.serialized_data)


@contextmanager
def _broken_answers() -> Iterator[None]:
    """The client lets through a connection that is cut in mid-answer, and JSON of another shape."""
    try:
        yield
    except (OSError, HTTPException) as error:
        raise NoAnswer("The connection to the Data Connector broke.", error) from None
    except (ValueError, TypeError, AttributeError) as error:
        raise NoAnswer("The Data Connector’s answer could not be read.", error) from None
