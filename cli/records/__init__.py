"""What `rommi verify` and `rommi replay` read and print."""
