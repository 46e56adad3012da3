"""What the stages have made of a message so far."""

from dataclasses import dataclass, field

from handrail.core.moves import Move
from handrail.reading.scene import Scene, Slot
from handrail.reading.utterance import Span, Utterance


@dataclass(frozen=True)
class Intent:
    """Words that fit one of a flow's examples."""

    flow: str
    words: tuple[Span, ...]
    weight: int
    """How many of them tell this flow from others. An entity's name does not, and nor does "want"."""
    refused: bool

    def overlaps(self, span: Span) -> bool:
        return any(span.overlaps(*word) for word in self.words)


@dataclass
class Notes:
    scene: Scene
    utterance: Utterance
    intents: list[Intent]
    moves: list[Move] = field(default_factory=list)
    flows: tuple[str, ...] = ()
    """The flow that the message starts, or those between which it leaves a doubt."""
    slots: list[Slot] = field(default_factory=list)

    def take(self, move: Move, span: Span) -> None:
        self.moves.append(move)
        self.set_aside(span)

    def set_aside(self, span: Span) -> None:
        """Nothing else will be read from these words."""
        self.intents = [intent for intent in self.intents if not intent.overlaps(span)]
        self.utterance.claim(*span)

    def has(self, *kinds: str) -> bool:
        return any(move.kind in kinds for move in self.moves)

    @property
    def digresses(self) -> bool:
        return any(not self.scene.is_in_hand(flow) for flow in self.flows)

    def is_asking(self, *kinds: str) -> bool:
        return self.scene.question is not None and self.scene.question.kind in kinds
