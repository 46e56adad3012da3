"""Telling staff, and escalating when nobody acts."""
