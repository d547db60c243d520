"""What a worker does: bot turns, scoring, clocks, and what follows a finished game."""
