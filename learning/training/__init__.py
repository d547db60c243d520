"""Trains the networks of the `expert` bot: `python -m rommi.learning.training --help`."""
