"""Builds the zip file of each function from what it imports, without Docker."""
