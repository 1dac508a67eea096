#!/usr/bin/env python
"""The same command as the installed `clubscore`."""

from clubscore.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
