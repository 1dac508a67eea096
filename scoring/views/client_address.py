from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """Forwarding headers are the server's to resolve: only it knows which proxy to believe."""
    return str(request.META.get("REMOTE_ADDR", ""))
