"""What an operator does to stored data: audit, rebuild, back up and restore."""
