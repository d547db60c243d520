"""Makes `openapi.yaml` from the routes and their schemas."""
