"""Who has come tonight, and where they sit."""
