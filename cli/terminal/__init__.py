"""The console, progress bars, and the operator's reports."""
