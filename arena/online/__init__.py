"""A bot that plays on a server, through the same API as any other client."""
