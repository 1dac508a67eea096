"""The phone remembers who its owner is, so that pages are the same for everyone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from scoring.models import Club
from scoring.queries.my_result import latest_result, matching, public_players
from scoring.tables.players import Players
from scoring.views.access import club_page

PLAYERS_A_PAGE = 100


@club_page()
def find_player(request: HttpRequest, club: Club) -> HttpResponse:
    typed = request.GET.get("name", "")
    players = public_players(club)
    # “Mrs Redfern”, or a misspelt first name, still finds the surname.
    found = matching(players, typed) or matching(players, typed.strip().rpartition(" ")[2])
    table = Players(found, request.GET, PLAYERS_A_PAGE)
    return render(request, "club/find_player.html", {"typed": typed, "table": table})


@club_page()
def my_result(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    """A fragment for the top of the club's page. It follows a player who has been merged."""
    player = get_object_or_404(public_players(club), pk=club.current_player_id(pk))
    return render(
        request, "club/my_result.html", {"player": player, "latest": latest_result(player)}
    )
