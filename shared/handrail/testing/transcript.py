"""Turns as plain text, for a terminal."""

from collections.abc import Iterator

from handrail.core.effects import Alert, Reply, SendCode
from handrail.core.events import Message
from handrail.testing.conversation import Turn


def customer_lines(turn: Turn) -> Iterator[str]:
    return (f"you> {event.text}" for event in turn.events if isinstance(event, Message))


def response_lines(turn: Turn) -> Iterator[str]:
    for effect in turn.effects:
        match effect:
            case Reply():
                options = [f"{number}. {choice.label}" for number, choice in enumerate(effect.choices, 1)]
                first, *rest = [*effect.text.split("\n"), *options]
                yield f"{'staff' if effect.by else 'bot'}> {first}"
                yield from (f"     {line}" for line in rest)
            case Alert():
                yield f"     ({effect.topic} alert to staff: {effect.reason})"
            case SendCode():
                yield f"     (email to {effect.to}: {effect.text})"
