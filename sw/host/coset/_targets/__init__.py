"""The ways in which a request reaches the service."""
