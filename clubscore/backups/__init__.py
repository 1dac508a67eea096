"""Everything a server holds, into one file and out again. docs/server.md describes the format."""
