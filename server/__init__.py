"""Running a server on a machine: settings, the data folder, Redis, and the processes."""
