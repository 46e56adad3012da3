"""Which models read for a bot, and what they may spend."""

from handrail.flow.schema import Section


class Model(Section):
    enabled: bool = True
