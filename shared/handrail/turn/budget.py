"""The tokens that a conversation has spent, which decide whether a model may be called."""

from collections.abc import Mapping
from typing import Any

from handrail.reading.model.calls import Spent
from handrail.store.usage import Usage


class TokenLedger:
    def __init__(self, usage: Usage, stored: Mapping[str, Any] | None) -> None:
        self._usage = usage
        self._conversation, self._flow, self._run = 0, 0, None
        if stored:
            self._conversation, self._flow, self._run = stored["conversation"], stored["flow"], stored["run"]

    def enter(self, run: str | None) -> None:
        """Each go at a flow has a budget of its own."""
        if run != self._run:
            self._flow, self._run = 0, run

    def spent(self) -> Spent:
        return Spent(self._conversation, self._flow, self._usage.today("tokens"))

    def spend(self, tokens: int) -> None:
        if tokens:
            self._conversation, self._flow = self._conversation + tokens, self._flow + tokens
            self._usage.add("tokens", tokens)

    def stored(self) -> dict[str, Any] | None:
        return (
            {"conversation": self._conversation, "flow": self._flow, "run": self._run} if self._conversation else None
        )
