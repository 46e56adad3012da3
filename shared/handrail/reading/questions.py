"""Questions about the business, and the FAQ entries that answer them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from handrail.flow.faq import FaqEntry
from handrail.reading.parsers.words import compiled, fold, listed
from handrail.reading.phrases import is_same, stem, terms
from handrail.reading.utterance import EMPTY_WORDS, Span, Utterance

_OPENER = (
    r"(?:what|when|where|which|who|how)(?:'?s)?|why|(?:do|does|can|could|will|would|is|are) "
    r"(?:you|u|i|we|it|there|the|they|this|that|my|your)|cuant[oa]s?|cuando|donde|cual(?:es)?|tienen|hacen|aceptan|ofrecen"
)
_QUESTION = rf"¿[^?]*\??|(?:^|(?<=[,;])|(?<=\band )|(?<=\bbut )|(?<=\balso )|(?<=\bso )|(?<=\bbtw )) *(?:{_OPENER})\b.*"
_OF_THE_BUSINESS = (
    r"^\W*(?:(?:do|does|are) (?:you|u|they)(?! know| mind| able)|(?:is|are) there|what(?:'?s| is| are) your|how much"
    r"|tienen|hacen|aceptan|ofrecen|cuanto (?:cuesta|vale))\b(?!.*\b(?:my|mi)\b)"
)
_TELLING = listed("where when who much long old donde cuando quien cuanto")
_VAGUE = listed("offer provide available guys accept usually normally exactly like hacen tienen ofrecen")
_ENOUGH = 0.6


def find_questions(utterance: Utterance) -> Iterator[Span]:
    """Each question, from where it opens to the end of its sentence."""
    folded = fold(utterance.rest)
    for sentence in utterance.sentences():
        text = folded[sentence.start : sentence.end]
        if match := compiled(_QUESTION).search(text):
            yield Span(sentence.start + match.start(), sentence.start + match.end())
        elif text.endswith("?"):
            yield Span(sentence.start + text.rfind(",") + 1, sentence.end)


def is_about_the_business(question: str) -> bool:
    """Whether its wording alone says so, as "do you teach piano?" does and "can I do piano?" does not."""
    return compiled(_OF_THE_BUSINESS).search(fold(question)) is not None


def match_entry(entries: Sequence[FaqEntry], text: str, language: str) -> FaqEntry | None:
    """The entry with a heading that asks the same, if one stands out."""
    asked = topic_words(text)
    scores = {entry: _score(entry, asked) for entry in entries} if asked else {}
    top = max(scores.values(), default=0)
    best = [entry for entry, score in scores.items() if score == top >= _ENOUGH]
    best = [entry for entry in best if entry.language == language] or best
    return in_language(entries, best[0], language) if len({entry.id for entry in best}) == 1 else None


def in_language(entries: Sequence[FaqEntry], entry: FaqEntry, language: str) -> FaqEntry:
    return next((twin for twin in entries if (twin.id, twin.language) == (entry.id, language)), entry)


@lru_cache(maxsize=2048)
def topic_words(text: str) -> tuple[str, ...]:
    said = (term.word for term in terms(text))
    return tuple(dict.fromkeys(word for word in said if word in _TELLING or word not in EMPTY_WORDS | _VAGUE))


def _score(entry: FaqEntry, asked: Sequence[str]) -> float:
    """How much of a heading the question has, times how much of the question the entry speaks of."""
    whole = {stem(word) for text in (*entry.questions, entry.answer) for word in topic_words(text)}
    best = 0.0
    for heading in filter(None, map(topic_words, entry.questions)):
        shared = [word for word in heading if any(is_same(typed, word) for typed in asked)]
        if not shared or (
            _TELLING.issuperset(shared) and len(shared) < len(asked) and len(shared) < 2 and shared != ["much"]
        ):
            continue
        covered = sum(stem(typed) in whole or any(is_same(typed, word) for word in shared) for typed in asked)
        best = max(best, len(shared) / len(heading) * (1 + covered / len(asked)) / 2)
    return best
