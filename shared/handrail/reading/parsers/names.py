"""People's names: "I'm Sam", "me llamo Ana de la Cruz", "it's under O'Neil", or just "sam lee"."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from handrail.reading.parsers.found import CERTAIN, LIKELY, PLAUSIBLE, Context, Found
from handrail.reading.parsers.mentions import settle_typed
from handrail.reading.parsers.plain import EMAIL
from handrail.reading.parsers.vocabulary.everyday import EVERYDAY, GRAMMAR
from handrail.reading.parsers.words import bare, compiled, fold, listed

_TOKEN = r"(?<![\w'-])[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff]|['-](?=[^\W\d_]))*+(?!\w)"
_STATED = (
    r"\b(?:(?:my |the )(?:(?:full|first|last) )?name(?:'?s| is|:)|(?:under|in|by) the name(?: of)?|my name"
    r"|(?:^|(?<=[.,!] ))name(?:'?s| is|:)|i go by|i'?m called|me llamo|mi nombre es|a nombre de) ?:? *"
)
_INTRODUCED = r"\b(?:i'?m|i am|this is|(?:you can )?call me|soy|(?:le |te )?habla) +"
_OFFERED = r"\b(?:it'?s|it is|that'?s|name(?: is)?|surname(?: is)?|under|myself|es) +"
_PARTICLES = listed("de del la las los da dos di du van von der den bin al el")
_TITLES = listed("mr mrs ms miss dr prof sr sra srta")
_BEFORE_A_BARE_NAME = listed("hi hello hey hola ok okay yes yeah yep sure oh um uh well just my si claro sorry no")
_AFTER_A_BARE_NAME = listed("here speaking please thanks thank and i my from y gracias aqui")
_WORD_ENDINGS = r".{3}(?:tion|sion|ment|ness|ful|able|ible|ous|ized|ated|ally|ando|iendo|mente|cion)s?$"
_DESCRIPTION = r".{3}(?:ing|ed|ish|ive|less|ist|ado|ada|ido|ida)$"
_KEYBOARD_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_MOST_WORDS = 5


class Evidence(Enum):
    """How plainly the reply says that a name follows."""

    STATED = auto()
    HINTED = auto()
    NONE = auto()


def parse_name(text: str, context: Context) -> Found[str] | None:
    reply = _Reply(text)
    readers = (reply.stated, reply.introduced, *((reply.alone, reply.capitalised) if context.asked else ()))
    for read in readers:
        if mentions := list(read(context)):
            return settle_typed(text, mentions)
    return None


class _Reply:
    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = compiled(EMAIL).sub(lambda email: "@" * len(email[0]), fold(text))
        self.tokens = list(compiled(_TOKEN).finditer(self.folded))
        self.index_at = {token.start(): index for index, token in enumerate(self.tokens)}

    def stated(self, context: Context) -> Iterator[Found[str]]:
        for cue in compiled(_STATED).finditer(self.folded):
            if name := self._name_at(cue.end(), Evidence.STATED):
                yield self._found(name, CERTAIN, cue.start())

    def introduced(self, context: Context) -> Iterator[Found[str]]:
        for cue in compiled(f"{_INTRODUCED}|{_OFFERED}" if context.asked else _INTRODUCED).finditer(self.folded):
            name = self._name_at(cue.end(), Evidence.HINTED)
            if name and (self._has_capital(name[0]) or self._ends_phrase(name[-1])):
                if context.asked or self._has_capital(name[0]):
                    yield self._found(name, LIKELY, cue.start())
                elif cue[0].startswith(("i", "soy")):
                    yield self._found(name, PLAUSIBLE, cue.start())
        for cue in compiled(r"(?:^|[,.!] |\b(?:hi|hey|hello) )(?=\w+(?: \w+)? (?:here|speaking)\b)").finditer(
            self.folded
        ):
            name = self._name_at(cue.end(), Evidence.HINTED)
            if (
                name
                and self._has_capital(name[0])
                and (end := compiled(" here| speaking").match(self.folded, name[-1].end()))
            ):
                yield Found(self._written(name), name[0].start(), end.end(), LIKELY)

    def alone(self, context: Context) -> Iterator[Found[str]]:
        """A name that opens the reply and is a phrase by itself."""
        first = next((token for token in self.tokens if bare(token[0]) not in _BEFORE_A_BARE_NAME), None)
        name = self._name_at(first.start(), Evidence.NONE) if first else []
        if name and self._ends_phrase(name[-1]) and not compiled(r" *\?").match(self.folded, name[-1].end()):
            yield self._found(name, LIKELY)

    def capitalised(self, context: Context) -> Iterator[Found[str]]:
        """A full name that only its capitals pick out of a sentence."""
        end = 0
        for token in self.tokens:
            if token.start() >= end and self._has_capital(token) and not self.text.isupper():
                name = self._name_at(token.start(), Evidence.HINTED)
                end = name[-1].end() if name else end
                place = compiled(r"\b(?:in|to|from|near|en) \Z").search(
                    self.folded, max(0, token.start() - 6), token.start()
                )
                if len(name) > 1 and not place:
                    yield self._found(name, PLAUSIBLE)

    def _name_at(self, position: int, evidence: Evidence) -> list[re.Match[str]]:
        index = self.index_at.get(position, len(self.tokens))
        name: list[re.Match[str]] = []
        for token in self.tokens[index : index + _MOST_WORDS + 3]:
            if name and not self._continues(name, token, evidence):
                break
            if not name and not self._opens(token, evidence):
                break
            name.append(token)
        while (
            name
            and name[-1][0] in _PARTICLES | _TITLES
            and (len(name) > 1 or name[-1][0] in GRAMMAR - {"al"} | _TITLES)
        ):
            name.pop()
        fits = sum(token[0] not in _PARTICLES for token in name) <= _MOST_WORDS
        return name if fits and any(len(token[0]) > 1 for token in name) else []

    def _opens(self, token: re.Match[str], evidence: Evidence) -> bool:
        word = bare(token[0])
        if word in _TITLES or word == "al":
            return True
        if evidence is Evidence.STATED and self._has_capital(token) and not self.text.isupper():
            return word not in GRAMMAR and not _is_gibberish(word)
        if evidence is Evidence.HINTED and not self._has_capital(token) and compiled(_DESCRIPTION).search(word):
            return False
        return _could_be_name(word)

    def _continues(self, name: list[re.Match[str]], token: re.Match[str], evidence: Evidence) -> bool:
        last, word = name[-1], bare(token[0])
        gap = self.folded[last.end() : token.start()]
        abbreviated = len(last[0]) == 1 or last[0] in _TITLES
        if gap.strip(" ") not in ("", "." if abbreviated else ""):
            return False
        if word in _PARTICLES or (len(word) == 1 and word not in GRAMMAR):
            return True
        if self._has_capital(name[0]) and not self.text.isupper():
            if self._has_capital(token):  # A capital makes a surname of "Day" or "Small".
                return word not in GRAMMAR and (_could_be_name(word) or len(name) == 1)
            return (
                len(name) == 1 and _could_be_name(word) and self._ends_phrase(token) and evidence is not Evidence.HINTED
            )
        return _could_be_name(word)

    def _has_capital(self, token: re.Match[str]) -> bool:
        return self.text[token.start()].isupper()

    def _ends_phrase(self, token: re.Match[str]) -> bool:
        following = compiled(r" +([^\W\d_]+)").match(self.folded, token.end())
        return not following or following[1] in _AFTER_A_BARE_NAME

    def _written(self, name: list[re.Match[str]]) -> str:
        parts = self.text[name[0].start() : name[-1].end()].split()
        return " ".join(_cased(part, first=not index) for index, part in enumerate(parts))

    def _found(self, name: list[re.Match[str]], confidence: float, start: int | None = None) -> Found[str]:
        return Found(self._written(name), name[0].start() if start is None else start, name[-1].end(), confidence)


def _could_be_name(word: str) -> bool:
    return word not in EVERYDAY and not compiled(_WORD_ENDINGS).search(word) and not _is_gibberish(word)


def _is_gibberish(word: str) -> bool:
    if not word.isascii():
        return len(word) > 30
    keys = len(word) > 3 and any(word[:5] in row or word[:4] == row[:4] for row in _KEYBOARD_ROWS)
    return keys or bool(compiled(r"(.)\1\1|[^aeiouy-]{7}|^[^aeiouy]{3,}$|.{31}").search(word))


def _cased(part: str, *, first: bool) -> str:
    """Keep the writer's own capitals, as in "DeShawn" or "JJ"; supply them where there are none, or only those."""
    if not first and part.lower() in _PARTICLES and not part.istitle():
        return part.lower()
    if not part.islower() and not (part.isupper() and len(part) > 2):
        return part
    return compiled(r"^Mc(\w)").sub(lambda match: "Mc" + match[1].upper(), part.title())
