"""What a running service says of itself: what it loaded, and whether the services that it needs answer."""
