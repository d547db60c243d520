"""Safe text and progress bars, for every command."""
