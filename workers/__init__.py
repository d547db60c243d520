"""The dispatcher, the RQ workers, and in `jobs/` what they do."""
