"""One file for each subcommand of `rommi`."""
