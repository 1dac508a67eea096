"""Everything a server holds, into one file and out again. docs/backups.md describes the format."""
