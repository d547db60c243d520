"""Reviews for people to read: of one game, and of a player's games together."""
