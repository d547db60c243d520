"""Work on a whole store: auditing its logs, and rebuilding what is derived from them."""
