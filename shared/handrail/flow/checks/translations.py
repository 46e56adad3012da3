"""Texts that a customer would get in a language other than their own."""

from collections.abc import Iterator

from handrail.flow.bot import Bot
from handrail.flow.checks.sites import customer_texts
from handrail.flow.errors import Problem
from handrail.flow.text import ANY_LANGUAGE


def missing_translations(bot: Bot) -> Iterator[Problem]:
    languages = bot.settings.languages
    for place, key, text in customer_texts(bot):
        missing = " or ".join(language for language in languages if language not in text.versions)
        if missing and ANY_LANGUAGE not in text.versions:
            yield place.error(f"'{key}' has no translation for {missing}.")
        elif missing and len(languages) > 1 and key != "label":  # a label is often a name
            yield place.warning(f"'{key}' has no translation: it is one text for {' and '.join(languages)}.")
