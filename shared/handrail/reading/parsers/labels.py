"""Where a reply names an option: in full, misspelt, in part or by a common synonym."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix

from handrail.reading.parsers.found import CERTAIN, LIKELY, PLAUSIBLE, Choice, Context, Found
from handrail.reading.parsers.mentions import covered, longest
from handrail.reading.parsers.plain import Plain, plain
from handrail.reading.parsers.vocabulary.everyday import EVERYDAY, FILLERS, GRAMMAR, SYNONYMS
from handrail.reading.parsers.vocabulary.numbers import CURRENCY_SIGNS
from handrail.reading.parsers.words import Word, compiled, words

_MOST_WORDS = 12


def label_mentions(reply: Plain, context: Context, choices: Sequence[Choice]) -> list[Found[str]]:
    """The options named. Looser matches count only where nothing is named in full, or in a list with one that is."""
    said = words(reply.text)
    whole = longest(_whole_labels(reply, said, context, choices))
    taken = covered(whole)
    loose = list(_loose_labels([word for word in said if word.start not in taken], context, choices))
    if whole:
        loose = [found for found in loose if not found.alternatives and _in_a_list(reply, found)]
    elif any(not found.alternatives for found in loose):
        loose = [found for found in loose if not found.alternatives]
    return [*whole, *loose]


@lru_cache(maxsize=1024)
def _label_words(phrase: str) -> tuple[str, ...]:
    return tuple(word.text for word in words(plain(phrase).text))


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


def _whole_labels(reply: Plain, said: list[Word], context: Context, choices: Sequence[Choice]) -> Iterator[Found[str]]:
    # Words are run together, so that "t-shirt", "t shirt" and "tshirt" are one.
    owners: dict[str, list[str]] = defaultdict(list)
    for choice in choices:
        for phrase in choice.phrases:
            if label := _run_together(_label_words(phrase)):
                owners[label].append(choice.id)
            elif (symbol := plain(phrase).text.strip()) and (at := reply.text.find(symbol)) >= 0:
                yield Found(choice.id, at, at + len(symbol), CERTAIN)
    beginnings = {label[:length] for label in owners for length in range(1, len(label) + 1)}
    for index, first in enumerate(said):
        run: list[str] = []
        for word in said[index:]:
            run.append(word.text)
            label = _run_together(run)
            if label in owners and _is_meant(label, said, context):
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
    for choice in choices:
        for phrase in choice.phrases:
            for word, confidence in _fitting_words(phrase, content, context).items():
                fits[word][choice.id] = max(confidence, fits[word].get(choice.id, 0))
    for word in said:
        if owners := fits.get(word.text):
            best = max(owners.values())
            owner, *others = (owner for owner, confidence in owners.items() if confidence == best)
            yield Found(owner, word.start, word.end, best, tuple(others))


def _fitting_words(phrase: str, content: set[str], context: Context) -> dict[str, float]:
    """The reply's words that point to this label, and how surely."""
    label = [word for word in _label_words(phrase) if word not in GRAMMAR][:_MOST_WORDS]
    is_amount = compiled(rf"(?i)[{CURRENCY_SIGNS}]|\d ?(?:-|to|a|\+)|(?:under|over|than|to|de) \d").search(phrase)
    nothing_else = context.asked and content <= set(label)
    whole = "".join(_label_words(phrase))
    fits = {word: LIKELY for word in content if word not in EVERYDAY and _is_variant(word, whole)}
    for part in label if context.asked else label[-1:]:
        if part[0].isdigit():
            fits |= {part: LIKELY} if part in content and len(part) > 2 and not is_amount else {}
        elif part in EVERYDAY and len(label) < len(_label_words(phrase)) + (len(label) > 1):
            fits |= {part: LIKELY} if nothing_else and part in content and not is_amount else {}
        elif len(part) > 2:
            fits |= {word: LIKELY for word in content if _singular(word) == _singular(part)}
            fits |= {word: LIKELY for word in content - EVERYDAY if _is_variant(word, part)}
    if context.asked:
        fits = dict.fromkeys(content & SYNONYMS.get(whole, frozenset()), PLAUSIBLE) | fits
    return fits


def _is_variant(word: str, label: str) -> bool:
    """Whether the word is the label misspelt ("gutiar") or with another ending ("renting", "luxurious")."""
    if word[0] != label[:1] or min(len(word), len(label)) < 3 or not (word + label).isalpha():
        return False
    stem = len(commonprefix([word, label]))
    if stem >= max(3, len(label) - 1) and word[stem:] in ("ing", "ed", "al", "ious", "ies", "es", "a", "as"):
        return stem == len(label) or stem >= 5
    if len(label) < 5 or abs(len(word) - len(label)) > 2:
        return False
    from rapidfuzz.distance import OSA

    if len(label) == 5 and len(word) == 5 and sorted(word) != sorted(label) and word[:3] != label[:3]:
        return False  # One letter of five makes another word too often: "vince" and "voice".
    return OSA.distance(word, label) <= (2 if len(label) >= 9 else 1)


def _in_a_list(reply: Plain, found: Found[str]) -> bool:
    article = r"(?:(?:the|my|el|la|los|las) )?"
    return bool(
        reply.before(found.start, rf"(?:,|&|\b(?:and|or|y|o|not|wait|mean)) {article}")
        or reply.after(found.end, r",| (?:and|or|y|o|&) ")
    )
