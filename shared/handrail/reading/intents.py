"""Which flows a message asks for, judged by their examples and labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from handrail.reading import parsers
from handrail.reading.parsers.words import compiled, fold
from handrail.reading.phrases import Term, is_same, key_words, occurrences, terms
from handrail.reading.references import find_reference
from handrail.reading.scene import Scene
from handrail.reading.utterance import Span, Utterance

_REFUSAL = (
    r"\b(?:(?:don'?t|do not|no longer|not|never|no|ya no) (?:really )?"
    r"(?:want|wanna|need|wish|looking|going|trying|asking|interested|quiero|necesito|voy)"
    r"(?: (?:to|for|in|an?|the|any|do|make|a|una?|el|la|hacer))*"
    r"|(?<!why )(?:not|don'?t|do not|without|instead of|rather than|en vez de)(?: an?| the)?) \Z"
)


@dataclass(frozen=True)
class Intent:
    flow: str
    words: tuple[Span, ...]
    weight: int
    """How many words tell this flow from others. An entity's name does not: several flows may share it."""
    refused: bool

    def overlaps(self, span: Span) -> bool:
        return any(span.overlaps(*word) for word in self.words)


def find_intents(scene: Scene, utterance: Utterance) -> list[Intent]:
    nouns = {word for slot in scene.entities for name in slot.names for word in key_words(name)}
    said = sorted([*terms(utterance.rest), *_stand_ins(scene, utterance)], key=lambda term: term.start)
    folded = fold(utterance.rest)
    intents = []
    for name in scene.startable:
        flow = scene.bot.flows[name]
        for phrase in (*flow.examples, *(flow.label.versions.values() if flow.label else ())):
            weight = sum(not any(is_same(word, noun) for noun in nouns) for word in key_words(phrase))
            for found in occurrences(phrase, said):
                refusal = compiled(_REFUSAL).search(folded, max(0, found[0].start - 40), found[0].start)
                words = tuple(Span(term.start, term.end) for term in found)
                intents.append(Intent(name, words, weight, refused=bool(refusal)))
    return intents


def best_flows(intents: Sequence[Intent]) -> tuple[str, ...]:
    """The flow asked for, or all those that fit as well as any other."""
    wanted = [intent for intent in intents if not intent.refused]
    top = max((intent.weight for intent in wanted), default=0)
    best = [intent for intent in wanted if intent.weight == top]
    # Of two readings of the same words, the one that explains more of them.
    fullest = [intent for intent in best if not any({*intent.words} < {*other.words} for other in best)]
    return tuple(dict.fromkeys(intent.flow for intent in fullest))


def _stand_ins(scene: Scene, utterance: Utterance) -> Iterator[Term]:
    """An entity's id, or a reference to it, counts as its name: "where is 1005" says "where is my order"."""
    for slot in {slot.ask.entity: slot for slot in scene.entities}.values():
        mentions = (
            parsers.pattern_mentions(utterance.rest, scene.context(), slot.ask.pattern) if slot.ask.pattern else []
        )
        spans = [Span(mention.start, mention.end) for mention in mentions[:3]]
        if reference := find_reference(scene, utterance, slot):
            spans.append(reference.span)
        for word in dict.fromkeys(word for name in slot.names for word in key_words(name)):
            yield from (Term(word, *span) for span in spans)
