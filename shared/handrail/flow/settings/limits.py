"""Caps on what a bot takes in, sends and keeps."""

from handrail.flow.schema import Section


class Limits(Section):
    pass
