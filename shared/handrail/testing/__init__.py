"""Scripted conversations, evaluation and replay."""
