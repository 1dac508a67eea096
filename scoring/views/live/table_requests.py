"""What a table's device asks for, other than its state and the saving of a result."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from scoring.actions.live import joining, lead_check, table_calls, table_names
from scoring.bridge.cards import parse_card
from scoring.bridge.seats import Seat
from scoring.forms.live.table_request import LONGEST_NAME, TableRequest
from scoring.models import Entrant, Pair
from scoring.queries.live.board_results import board_results
from scoring.queries.live.codes import TableCode
from scoring.queries.live.match_cards import match_cards
from scoring.queries.live.table_plan import Json
from scoring.queries.live.table_players import token_for
from scoring.queries.live.table_state import call_json
from scoring.views.access import View
from scoring.views.live.table_access import json_sent, table_page


def _in_json(answer: Callable[[TableRequest], Json]) -> View:
    @table_page()
    @require_POST
    @wraps(answer)
    def view(request: HttpRequest, code: TableCode) -> HttpResponse:
        return JsonResponse(answer(TableRequest(json_sent(request), code.table)))

    return view


@_in_json
def join(asked: TableRequest) -> Json:
    joining.join(device := asked.device())
    devices = asked.table.joinings.filter(round=device.round).count()
    return {"round": device.round, "devices": devices}


@_in_json
def board(asked: TableRequest) -> Json:
    return board_results(asked.device(), asked.number("board"))


@_in_json
def matches(asked: TableRequest) -> Json:
    return match_cards(asked.device())


@_in_json
def lead(asked: TableRequest) -> Json:
    declarer, card = Seat.parse(asked.text("by")), parse_card(asked.text("lead"))
    return lead_check.check_lead(asked.device(), asked.number("board"), declarer, card)._asdict()


@_in_json
def find_names(asked: TableRequest) -> Json:
    listing = table_names.find_players(asked.device(), asked.text("q", LONGEST_NAME).strip())
    players = [
        {
            "player": token_for(asked.table, player.pk),
            "name": player.public_name,
            "seated": seated and (seated.label if isinstance(seated, Pair) else str(seated.number)),
        }
        | ({"where": seated.where} if isinstance(seated, Entrant) else {})
        for player, _, seated in listing.found
    ]
    return {"players": players, "more": listing.has_more}


@_in_json
def seat(asked: TableRequest) -> Json:
    return {"names": table_names.seat_player(asked.device(), asked.seating())}


@_in_json
def call(asked: TableRequest) -> Json:
    if asked.sent.get("cancel") is True:
        table_calls.withdraw_call(asked.table)
        return {"call": None}
    return {"call": call_json(table_calls.call_director(asked.table, *asked.call()))}
