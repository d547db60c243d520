"""A Python client for the Rommi API."""
