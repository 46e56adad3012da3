"""Where a reply names an option: in full, misspelt, in part or by a common synonym."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import OSA

from handrail.reading.parsers.found import CERTAIN, LIKELY, PLAUSIBLE, Choice, Context, Found
from handrail.reading.parsers.mentions import covered, longest
from handrail.reading.parsers.plain import MOST_MENTIONS, Plain, plain
from handrail.reading.parsers.vocabulary.everyday import EVERYDAY, FILLERS, GRAMMAR, SYNONYMS
from handrail.reading.parsers.vocabulary.numbers import CURRENCY_SIGNS, SCALES, SHORT_SCALES
from handrail.reading.parsers.words import Word, compiled, one_of, words

_MOST_WORDS = 12
_ENDINGS = ("ing", "ed", "al", "ious", "ies", "es", "ist", "ra")
_SCALED = rf"(?<=\d) ?{one_of(SCALES | SHORT_SCALES)}\b"  # "Under 300k" is not "Under 300".
_AMOUNT = rf"(?i)[{CURRENCY_SIGNS}]|\d ?(?:-|to|a|\+)|(?:under|over|than|to|de) \d"


def label_mentions(reply: Plain, context: Context, choices: Sequence[Choice]) -> list[Found[str]]:
    """The options named. Looser matches count only where nothing is named in full, or in a list with one that is."""
    said = words(reply.text)
    whole = longest(islice(_whole_labels(reply, said, context, choices), MOST_MENTIONS))
    taken = covered(whole)
    rest = [word for word in said if word.start not in taken]
    loose = list(islice(_loose_labels(rest, context, choices), MOST_MENTIONS))
    if whole:
        loose = [found for found in loose if not found.alternatives and _in_a_list(reply, found)]
    elif any(not found.alternatives for found in loose):
        loose = [found for found in loose if not found.alternatives]
    return [*whole, *loose][:MOST_MENTIONS] or list(_mistyped_labels(said, context, choices))


@lru_cache(maxsize=1024)
def _label_words(phrase: str) -> tuple[str, ...]:
    return tuple(word.text for word in words(plain(phrase).text))


class _Label(NamedTuple):
    """One way to name an option."""

    option: str
    whole: str
    """Its words, run together."""
    parts: tuple[str, ...]
    """Those that may stand for it."""
    is_one_word: bool


@lru_cache(maxsize=256)
def _labels(choices: tuple[Choice, ...]) -> list[_Label]:
    labels = []
    for choice in choices:
        for phrase in choice.phrases:
            label = _label_words(phrase)
            is_amount = compiled(_AMOUNT).search(phrase)  # No part of "Under $300" stands for the whole.
            parts = () if is_amount else tuple(word for word in label if word not in GRAMMAR)[:_MOST_WORDS]
            labels.append(_Label(choice.id, "".join(label), parts, len(label) == 1))
    return labels


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


@lru_cache(maxsize=256)
def _index(choices: tuple[Choice, ...]) -> tuple[dict[str, list[str]], set[str], list[tuple[str, str]]]:
    """The options that own each label, every beginning of a label, and the labels that are only symbols."""
    # Words are run together, so that "t-shirt", "t shirt" and "tshirt" are one.
    owners: dict[str, list[str]] = {}
    symbols = []
    for choice in choices:
        for phrase in choice.phrases:
            if label := _run_together(_label_words(phrase)):
                owners.setdefault(label, []).append(choice.id)
            elif symbol := plain(phrase).text.strip():
                symbols.append((choice.id, symbol))
    return owners, {label[:length] for label in owners for length in range(1, len(label) + 1)}, symbols


def _whole_labels(reply: Plain, said: list[Word], context: Context, choices: Sequence[Choice]) -> Iterator[Found[str]]:
    owners, beginnings, symbols = _index(tuple(choices))
    for option, symbol in symbols:
        if (at := reply.text.find(symbol)) >= 0:
            yield Found(option, at, at + len(symbol), CERTAIN)
    for index, first in enumerate(said):
        run: list[str] = []
        for word in said[index:]:
            run.append(word.text)
            label = _run_together(run)
            if label in owners and _is_meant(label, said, context) and not reply.after(word.end, _SCALED):
                owner, *others = dict.fromkeys(owners[label])
                sign = reply.before(first.start, f"[{CURRENCY_SIGNS}]")
                yield Found(owner, sign.start() if sign else first.start, word.end, CERTAIN, tuple(others))
            if label not in beginnings:
                break


def _run_together(run: Sequence[str]) -> str:
    return "".join(f"<{word.replace(',', '')}>" if word[0].isdigit() else _singular(word) for word in run)


def _is_meant(label: str, said: list[Word], context: Context) -> bool:
    """A label such as "2", "No" or "M" is a bare word, which needs the question; a letter needs the whole reply."""
    if len(label) == 1:
        return context.asked and sum(word.text not in FILLERS for word in said) <= (label not in FILLERS)
    return context.asked or not (label in GRAMMAR or compiled(r"<[\d.]+>").fullmatch(label))


def _loose_labels(said: list[Word], context: Context, choices: Sequence[Choice]) -> Iterator[Found[str]]:
    content = {word.text for word in said} - FILLERS
    fits: dict[str, dict[str, float]] = defaultdict(dict)
    initials = {word[0] for word in content}
    for label in _labels(tuple(choices)) if content else ():
        # Synonyms aside, a word fits only one that starts with the same letter.
        if context.asked or label.whole[:1] in initials or (label.parts and label.parts[-1][0] in initials):
            for text, confidence in _fitting_words(label, content, context).items():
                fits[text][label.option] = max(confidence, fits[text].get(label.option, 0))
    for word in said:
        if owners := fits.get(word.text):
            best = max(owners.values())
            owner, *others = (owner for owner, confidence in owners.items() if confidence == best)
            yield Found(owner, word.start, word.end, best, tuple(others))


def _fitting_words(label: _Label, content: set[str], context: Context) -> dict[str, float]:
    """The reply's words that point to this label, and how surely."""
    parts, unusual = label.parts, content - EVERYDAY
    # An everyday word is a part only in "week" for "This week", or "the size is wrong" for "Wrong size".
    says_only_that = context.asked and content <= set(parts)
    any_part = label.is_one_word or says_only_that or (len(parts) > 1 and content >= set(parts))
    fitting = {word for word in unusual if _is_variant(word, label.whole)}
    for part in parts if context.asked else parts[-1:]:
        if len(part) > 2 and (any_part or part not in EVERYDAY) and (context.asked or not part.isdigit()):
            fitting |= content & {part, part + "s", _singular(part)}
            fitting |= {word for word in (content if label.is_one_word else unusual) if _is_variant(word, part)}
    synonyms = content & SYNONYMS.get(label.whole, frozenset()) if context.asked else set()
    return dict.fromkeys(synonyms, PLAUSIBLE) | dict.fromkeys(fitting, LIKELY)


def _mistyped_labels(said: list[Word], context: Context, choices: Sequence[Choice]) -> Iterator[Found[str]]:
    """A reply that is a whole label but for a slip in one of its short words: "thsi week"."""
    if context.asked and 1 < len(said) <= _MOST_WORDS and any(word.text not in EVERYDAY for word in said):
        typed = "".join(word.text for word in said)
        near = (label.option for label in _labels(tuple(choices)) if _is_misspelt(typed, label.whole, slips=1))
        for option in dict.fromkeys(near):
            yield Found(option, said[0].start, said[-1].end, PLAUSIBLE)


def _is_variant(word: str, label: str) -> bool:
    """Whether the word is the label misspelt ("gutiar") or with another ending ("renting", "luxurious")."""
    if word[0] != label[:1] or not (word + label).isalpha():
        return False
    stem = next((index for index, letter in enumerate(word) if letter != label[index : index + 1]), len(word))
    if word[stem:] in _ENDINGS and (stem == len(label) >= 3 or stem == len(label) - 1 >= 5):
        return True
    if len(label) == len(word) == 5 and sorted(word) != sorted(label) and stem < 3:
        return False  # One letter of five makes another word too often: "vince" and "voice".
    return word not in EVERYDAY and _is_misspelt(word, label, slips=2 if len(label) >= 9 else 1)


def _is_misspelt(word: str, label: str, *, slips: int) -> bool:
    if len(label) < 5 or abs(len(word) - len(label)) > slips or not label.isalpha():
        return False
    return OSA.distance(word, label) <= slips


def _in_a_list(reply: Plain, found: Found[str]) -> bool:
    article = r"(?:(?:the|my|el|la|los|las) )?"
    return bool(
        reply.before(found.start, rf"(?:,|&|\b(?:and|or|y|o|not|wait|mean)) {article}")
        or reply.after(found.end, r",| (?:and|or|y|o|&) ")
    )
