"""Saving a whole store to one file, and restoring it."""
