"""Handrail: code drives the conversation, a model only reads, and no customer is left without an answer."""
