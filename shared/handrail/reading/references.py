"""Words that point at an entity without naming it: "it", "the other one", "another order", "the first one"."""

from dataclasses import dataclass
from typing import Literal

from handrail.core.moves import Refer
from handrail.reading import parsers
from handrail.reading.parsers.words import fold, one_of
from handrail.reading.scene import Scene, Slot
from handrail.reading.utterance import Span, Utterance

_ENDS = r"(?=\W*$|[,.?!]| (?:please|instead|too|then|por favor)\b)"


@dataclass(frozen=True)
class Reference:
    move: Refer
    span: Span
    names_entity: bool
    """It says "the other order" and not merely "the other one"."""


def find_reference(scene: Scene, utterance: Utterance, slot: Slot) -> Reference | None:
    """The plainest reference to the entity that this field names."""
    noun = one_of(map(fold, slot.names))
    head = rf"(?: (?:{noun}|one|1)\b|{_ENDS})"
    patterns: dict[Literal["other", "another", "it"], str] = {
        "other": rf"\b(?:(?:the|my) (?:other|previous)|(?:el|la|mi) (?:otr[oa]|anterior)){head}",
        "another": rf"\b(?:another|a different|otr[oa]){head}|\bwrong {noun}\b",
        "it": rf"\b(?:(?:that|this|(?:the )?same|es[ea]|est[ea]|(?:el|la) mism[oa]) (?:{noun}|one|1)|it|(?:el|la) mism[oa])\b",
    }
    found: list[tuple[Literal["other", "another", "it"] | int, Span]] = [
        (which, span) for which, pattern in patterns.items() for span in utterance.find(pattern)
    ]
    if position := _position(scene, utterance, slot, noun):
        found.insert(sum(which != "it" for which, _ in found), position)
    if not found or not slot.ask.entity:
        return None
    which, span = found[0]
    evidence = utterance.text[span.start : span.end]
    return Reference(Refer(slot.ask.entity, which, evidence), span, Utterance(evidence).says(noun))


def _position(scene: Scene, utterance: Utterance, slot: Slot, noun: str) -> tuple[int, Span] | None:
    """Only where there is something to count among: "my last order" is no position in a new conversation."""
    focus = scene.state.focus.get(slot.ask.entity or "")
    if not focus or not (focus.listed or len(focus.mentioned) > 1):
        return None
    text = utterance.rest
    for name in utterance.find(rf"\b{noun}\b"):
        text = text[: name.start] + "one".ljust(name.end - name.start)[: name.end - name.start] + text[name.end :]
    found = parsers.parse_ordinal(text, scene.context(asked=True))
    if not found or found.alternatives:
        return None
    return found.value, Span(
        found.start, found.end + len(utterance.rest[found.end - 1 :].split(" ")[0].rstrip("?.!,")) - 1
    )
