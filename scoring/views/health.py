from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from scoring.models import Club


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Club.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is not answering.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
