"""Who is sent what, and the requests that wait."""
