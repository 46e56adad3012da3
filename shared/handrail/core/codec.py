"""States, events and effects as JSON. Each carries the format's version, and a state leaves out its defaults."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from pydantic_core import from_json

from handrail.core.effects import Effect
from handrail.core.events import Event
from handrail.core.state import State

FORMAT_VERSION = 1
T = TypeVar("T")


class UnknownFormatError(Exception):
    """Stored by a later release than this one."""


class Codec(Generic[T]):
    def __init__(self, shape: Any, *, omit_defaults: bool = False) -> None:
        self._shape, self._omit_defaults = shape, omit_defaults

    @cached_property
    def _adapter(self) -> TypeAdapter[tuple[int, T]]:
        return TypeAdapter(tuple[int, self._shape])  # type: ignore[name-defined]

    def dump(self, value: T) -> str:
        return self._adapter.dump_json((FORMAT_VERSION, value), exclude_defaults=self._omit_defaults).decode()

    def load(self, text: str | bytes) -> T:
        head = text[:8] if isinstance(text, str) else text[:8].decode(errors="replace")
        if not head.startswith(f"[{FORMAT_VERSION},") and (version := from_json(text)[0]) != FORMAT_VERSION:
            raise UnknownFormatError(f"stored in format {version}, and this release reads format {FORMAT_VERSION}")
        return self._adapter.validate_json(text)[1]


STATE: Codec[State] = Codec(State, omit_defaults=True)
EVENT: Codec[Event] = Codec(Event)
EFFECT: Codec[Effect] = Codec(Effect)
