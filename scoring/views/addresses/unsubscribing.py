from django.http import Http404, HttpRequest, HttpResponse

from scoring.models import Club
from scoring.views.access import club_page


@club_page()
def unsubscribe(request: HttpRequest, club: Club, key: str) -> HttpResponse:
    raise Http404
