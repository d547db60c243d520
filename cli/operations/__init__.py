"""What an operator does to stored data: administer, audit, rebuild, back up and restore."""
