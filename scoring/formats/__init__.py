"""Files to and from the types in `scoring.bridge`."""
