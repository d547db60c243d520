"""The dispatcher and the jobs: bot turns, scoring, clocks and ratings."""
