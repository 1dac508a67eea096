import os
from pathlib import Path

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from scoring.models import Club


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Club.objects.exists()
        trouble = "" if _takes_writes() else "The database is read-only."
    except DatabaseError:
        trouble = "The database is not answering."
    return HttpResponse(f"{trouble or 'ok'}\n", "text/plain", status=503 if trouble else 200)


def _takes_writes() -> bool:
    """Without writing, which would wait behind every save."""
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        paths = [file.parent, *file.parent.glob(f"{file.name}*")]
        return all(os.access(path, os.W_OK) or not path.exists() for path in paths)
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        return bool(cursor.fetchone()[0] == "off")
