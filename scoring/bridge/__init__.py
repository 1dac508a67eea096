"""The game of duplicate bridge: frozen values and exact arithmetic, with no dependencies."""
