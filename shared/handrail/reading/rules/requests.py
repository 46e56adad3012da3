"""What customers ask of the conversation itself, and their small talk."""

from collections.abc import Iterator, Mapping
from itertools import chain

from handrail.core.moves import Move, Request
from handrail.reading import picks
from handrail.reading.parsers.words import fold, words
from handrail.reading.phrases import is_slip, occurrences, terms
from handrail.reading.rules import wording
from handrail.reading.rules.notes import Notes
from handrail.reading.rules.wording import Remark
from handrail.reading.utterance import Span

_CANCEL = Request("cancel")
_MOST_OF_A_KIND = 4


def take_requests(notes: Notes) -> None:
    for remark, span in chain(_remarks(notes, wording.REQUESTS), _misspelt(notes)):
        is_disowned = any(denial.end == span.start for denial in notes.utterance.find(wording.DISOWNING))
        if is_disowned or (remark == _CANCEL and _is_a_flows_business(notes, span)):
            continue
        if remark == Request("person"):
            notes.intents = []
        elif remark == _CANCEL:
            notes.intents = [intent for intent in notes.intents if intent.words[0].start >= span.end]
        notes.take(remark, span)


def set_pleasantries_aside(notes: Notes) -> Move | None:
    """Claims them all, so that "good morning" is no time of day. The last matters if nothing else is said."""
    last = None
    for remark, span in _remarks(notes, wording.PLEASANTRIES):
        notes.utterance.claim(*span)
        last = remark
    return last


def _misspelt(notes: Notes) -> Iterator[tuple[Remark, Span]]:
    """A request's key word with a slip in it, where little else is said. A name could be anything."""
    slot, left = notes.scene.open_slot, notes.utterance.leftover()
    if len(left) <= 2 and not (slot and "name" in slot.ask.type):
        for word in left:
            spelt = (remark for key, remark in wording.KEY_WORDS.items() if is_slip(word.text, key))
            yield from ((remark, Span(word.start, word.end)) for remark in spelt)


def _remarks(notes: Notes, table: Mapping[Remark, tuple[str, ...]]) -> Iterator[tuple[Remark, Span]]:
    for remark, patterns in table.items():
        for span in list(notes.utterance.find("|".join(patterns)))[:_MOST_OF_A_KIND]:
            if not _picks_an_option(notes, span):
                yield remark, span


def _picks_an_option(notes: Notes, span: Span) -> bool:
    """An option may itself be called "Cancel it" or "Support"."""
    slot = notes.scene.open_slot
    picked = picks.loose_pick(notes.scene, notes.utterance.text) if slot and slot.ask.has_options else None
    return picked is not None and span.overlaps(picked.start, picked.end)


def _is_a_flows_business(notes: Notes, span: Span) -> bool:
    """Whether "cancel" echoes the question, or starts a flow ("cancel my visit"), and so drops nothing."""
    scene, text = notes.scene, notes.utterance.text
    verb = words(text[slice(*span)])[0]
    if scene.question and notes.is_asking("confirm") and any(occurrences(verb.text, terms(scene.question.text))):
        return True
    for intent in notes.intents:
        if intent.overlaps(Span(span.start, span.start + verb.end)):
            names_its_object = len([word for word in intent.words if fold(text[slice(*word)]) != "it"]) > 1
            if not scene.in_hand or names_its_object:
                return True
    return False
