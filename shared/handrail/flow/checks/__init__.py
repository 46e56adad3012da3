"""Checks that need nothing but the flows. Each is a function from a bot to its problems."""
