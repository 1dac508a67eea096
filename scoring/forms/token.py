"""The mark that tells one showing of a form from another, so that each can act once."""

import hashlib
import secrets

from django.core.signing import BadSignature, Signer
from django.http import HttpRequest

FIELD = "form_token"


def new_token(request: HttpRequest) -> str:
    return _signer(request).sign(secrets.token_urlsafe(12))


def submission_key(request: HttpRequest) -> str | None:
    """The same for a form sent twice. Going back to give other answers is another submission."""
    token = request.POST.get(FIELD, "")
    if not token or not (request.user.is_authenticated or _was_shown_here(request, token)):
        return None
    answers = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    key = hashlib.sha256(repr((request.get_full_path(), answers)).encode())
    for _, files in request.FILES.lists():
        for file in files:
            key.update(hashlib.file_digest(file, "sha256").digest())
            file.seek(0)
    return key.hexdigest()


def _was_shown_here(request: HttpRequest, token: str) -> bool:
    """Or anybody could fill the database with receipts, at addresses that have no form."""
    try:
        return bool(_signer(request).unsign(token))
    except BadSignature:
        return False


def _signer(request: HttpRequest) -> Signer:
    return Signer(salt=f"form at {request.path}", algorithm="sha1")
