"""Work on a whole store: the operator's acts, audits, and rebuilding what logs give."""
