"""What a server does with the rules and the store: the write path, and all that builds on it."""
