"""Sign in with Rommi: OAuth 2, by Authlib."""
