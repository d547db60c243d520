"""Tools for training agents. They need the extra `rommi[learning]`; the server needs none."""
