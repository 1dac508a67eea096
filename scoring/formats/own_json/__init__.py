"""The JSON that `score --json` prints and the site serves, and reading it back."""
