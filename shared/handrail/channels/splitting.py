"""Cuts a long text into messages, where a reader would pause."""

import re

# From the best place to cut to the worst. A full stop after a digit may be an option's number.
_PAUSES = (re.compile(r"\n|(?<=[^\d\s][.!?…])\s|(?<=\d{3}[.!?])\s|(?<=[。！？])"), re.compile(r"\s"))


def length(text: str) -> int:
    """In UTF-16 units, as carriers count: most emoji are two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def head(text: str, limit: int) -> str:
    """As much of the text as fits, with no character cut in half."""
    return text[:limit].encode("utf-16-le", "replace")[: 2 * limit].decode("utf-16-le", "ignore")


def split(text: str, limit: int) -> list[str]:
    parts, rest = [], text.strip()
    while length(rest) > limit:
        cut = _last_pause(rest, len(head(rest, limit)))
        parts.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip()
    return [*parts, rest] if rest else parts


def _last_pause(text: str, room: int) -> int:
    for pause in _PAUSES:
        if cuts := [match.start() for match in pause.finditer(text, 1, room + 1) if match.start() <= room]:
            return cuts[-1]
    return room
