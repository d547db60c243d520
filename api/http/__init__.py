"""What every route relies on: authentication, limits, bodies, replies and errors."""
