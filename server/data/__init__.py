"""The data folder, and the private Redis that keeps its files there."""
