"""Events of several sessions, as they stand."""
