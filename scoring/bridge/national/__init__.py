"""What a national body lays down about a session."""
