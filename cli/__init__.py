"""The `rommi` command: its options, and what it prints."""
