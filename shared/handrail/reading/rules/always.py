"""Matches a bot's `always` rules. A false alarm costs less than a miss, so only a flat denial is let pass."""

import re

from handrail.core.moves import Trigger
from handrail.flow.bot import Bot
from handrail.flow.settings import AlwaysRule
from handrail.reading.parsers.words import compiled, fold
from handrail.reading.phrases import key_words, said_in
from handrail.reading.utterance import Utterance

_DENIAL = (
    r"\b(?:don'?t|do not|not an?|(?:it'?s|is) not|isn'?t|(?:there'?s|there is|there was|but|and) no"
    r"|(?:nobody|no one) (?:is|was|got)|no hay|no es(?: una?)?) \Z"
)


def triggers(bot: Bot, utterance: Utterance) -> list[Trigger]:
    return [Trigger(rule.id) for rule in bot.settings.always if _matches(rule, utterance)]


def _matches(rule: AlwaysRule, utterance: Utterance) -> bool:
    text, said = fold(utterance.text), said_in(utterance.text)
    spans = [
        (found[0].start, found[-1].end)
        for _, found in said.find_any(rule.match)
        if not compiled(_DENIAL).search(text, max(0, found[0].start - 20), found[0].start)
    ]
    patterns = [re.escape(phrase) for phrase in rule.match if phrase and not key_words(phrase)]
    patterns += [rule.pattern] if rule.pattern else []
    matches = (re.search(pattern, form, re.IGNORECASE) for pattern in patterns for form in (utterance.text, text))
    spans += [match.span() for match in matches if match]
    utterance.explain(spans)
    return bool(spans)
