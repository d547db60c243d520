"""The processes of a server, and the supervisor that keeps them running."""
