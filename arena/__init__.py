"""Running users' bots: in the arena, or on a server."""
