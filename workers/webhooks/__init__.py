"""Sending players their notices: from the outbox to jobs, and from a job to the receiver."""
