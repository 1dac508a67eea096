"""What a director says of an event of several sessions."""
