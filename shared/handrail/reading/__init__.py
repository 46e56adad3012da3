"""Turns a customer's message into moves."""
