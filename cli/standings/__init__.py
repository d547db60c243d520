"""What `rommi arena` prints of a contest's results."""
