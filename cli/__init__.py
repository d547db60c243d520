"""The `rommi` command: settings, wiring and starting processes."""
