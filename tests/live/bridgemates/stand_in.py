"""A stand-in for the Data Connector, on loopback. The makers' validators check each message."""

import json
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, HTTPServer

import bridgemate_dataconnector as makers
from bridgemate_dataconnector import dto
from bridgemate_dataconnector.dto import DataConnectorResponseData as Data
from bridgemate_dataconnector.dto import ErrorType
from bridgemate_dataconnector.dto import ScoringProgramDataConnectorCommands as Command

CLUB_ID, KEY = "CLUB-7", "licence-3f9a"
MESSAGES = {
    Command.InitializeEvent: (dto.InitDTO, makers.validate_init_dto),
    Command.ContinueEvent: (dto.ContinueDTO, makers.validate_continue_dto),
    Command.UpdateMovement: (dto.SectionUpdateDTO, makers.validate_section_update_dto),
    Command.PutPlayerData: (dto.PlayerDataDTO, makers.validate_player_data_dto),
    Command.PutParticipations: (dto.ParticipationDTO, makers.validate_participation_dto),
    Command.PutHandrecords: (dto.HandrecordDTO, makers.validate_handrecord_dto),
}
POLLS = {
    Command.PollQueueForNewResults: (Data.Results, False),
    Command.PollQueueForAllResults: (Data.Results, True),
    Command.PollQueueForNewParticipations: (Data.Participations, False),
    Command.PollQueueForAllPlayerData: (Data.PlayerData, True),
}
ACCEPTS = {
    Command.AcceptResultQueueItems: Data.Results,
    Command.AcceptParticipantQueueItems: Data.Participations,
}


class StandIn:
    def __init__(self):
        self.guid, self.tables, self.invalid = None, {}, []
        self.received = defaultdict(list)
        self.queues, self.accepted = defaultdict(list), defaultdict(int)
        self.is_up = True
        self.refuses = {}  # a command, and the words
        self.cuts_off = set()  # commands that it carries out, and does not answer
        self.before = {}  # a command, and what to call as it arrives
        self._server = HTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def round_at(self, table, round_, letter="A"):
        found = self.tables[letter, table][round_ - 1]
        return found.pair_ns, found.pair_ew, found.low_board_number, found.high_board_number

    def enter(self, table, round_, board, level=4, tricks=10, seat=1, **others):
        """Spades, unless told otherwise."""
        ns, ew, *_ = self.round_at(table, round_)
        result = dto.ResultDTO(self.guid, "A", table, round_, board, 3, False, ns, ew)
        result.declaring_pair = ns if seat % 2 else ew
        result.declarer_direction, result.level = seat, level
        result.denomination, result.total_tricks = 4, tricks
        vars(result).update(others)
        self.queues[Data.Results].append(result)

    def seat(self, table, direction, **who):
        way = dto.TableDirection[direction]
        seat = dto.ParticipationDTO(self.guid, "A", table, way, 1, **who)
        self.queues[Data.Participations].append(seat)

    @property
    def results_waiting(self):
        return len(self.queues[Data.Results]) - self.accepted[Data.Results]

    def _answer(self, request):
        command, text = request.command, request.serialized_data
        self.before.get(command, lambda: None)()
        if (request.club_id, request.licence_key) != (CLUB_ID, KEY):
            return _error(ErrorType.Validation, f"Unknown licence {request.licence_key}")
        if command in self.refuses:
            return _error(ErrorType.Exception, self.refuses[command])
        if command in MESSAGES:
            return self._take(command, json.loads(text))
        if request.session_guid != self.guid:
            return _error(ErrorType.EntryUnknown, "No such session")
        if command in ACCEPTS:
            self.accepted[ACCEPTS[command]] = int(text)
            return dto.ScoringProgramResponse(data_type=Data.OK)
        if command is Command.GetAllMovements:
            return _listing(Data.Sessions, [dto.SectionDTO(self.guid, letters="A")], 0)
        kind, wants_all = POLLS[command]
        queue = self.queues[kind]
        return _listing(kind, queue[0 if wants_all else self.accepted[kind] :], len(queue))

    def _take(self, command, sent):
        kind, validate = MESSAGES[command]
        messages = [kind.from_dict(each) for each in (sent if isinstance(sent, list) else [sent])]
        known = {each.player_number for each in self.received[Command.PutPlayerData]} | {None}
        for message in messages:
            is_unknown = kind is dto.ParticipationDTO and message.player_number not in known
            if not validate(message) or is_unknown:
                self.invalid.append(message)
                return _error(ErrorType.Validation, str(message.validation_messages))
        self.received[command] += messages
        sections = messages if command is Command.UpdateMovement else []
        if command is Command.InitializeEvent:
            (session,) = messages[0].sessions
            self.guid, self.tables = session.session_guid, {}
            self.queues.clear()
            self.accepted.clear()
            sections = [each for group in session.scoring_groups for each in group.sections]
        for section in sections:
            self.tables = {at: x for at, x in self.tables.items() if at[0] != section.letters}
            for table in section.tables or ():
                self.tables[section.letters, table.table_number] = table.rounds
        return dto.ScoringProgramResponse(data_type=Data.OK)

    def _handler(stand_in):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self._send("Bridgemate dataconnector service version 5")

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                request = dto.ScoringProgramRequest.from_dict(json.loads(body))
                response = stand_in._answer(request)
                response.request_command = request.command
                if request.command not in stand_in.cuts_off:
                    self._send(json.dumps(response.to_dict()))

            def _send(self, text):
                self.send_response(200 if stand_in.is_up else 503)
                self.send_header("Content-Length", str(len(text.encode())))
                self.end_headers()
                self.wfile.write(text.encode())

            def log_message(self, *_):
                pass

        return Handler


def _error(kind, words):
    return dto.ScoringProgramResponse(
        data_type=Data.Error, error_type=kind, serialized_data=json.dumps(words)
    )


def _listing(kind, items, last_id):
    text = json.dumps([each.to_dict() for each in items])
    return dto.ScoringProgramResponse(
        data_type=kind, last_queue_item_id=last_id, serialized_data=text
    )
