"""Victory points: the scales, the tables behind them, and finding the one that a file used."""
