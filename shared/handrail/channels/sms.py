"""What an SMS costs. One character outside GSM-7 cuts a segment from 160 characters to 70."""

import math
import unicodedata

from handrail.channels.splitting import length

_SINGLE = frozenset(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 \r\n"
    "@£$¥èéùìòÇØøÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ!\"#¤%&'()*+,-./:;<=>?¡ÄÖÑÜ§¿äöñüà"
)
_DOUBLE = frozenset("^{}\\[]~€|\f")
_GSM7 = _SINGLE | _DOUBLE
_LOOK_ALIKES = {
    "'": "‘’‚‛′`´ʼ‹›",
    '"': "“”„‟″«»",
    "-": "‐‑‒–—―−•·◦",
    " ": "\t\u00a0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u3000",
    "\n": "\u2028\u2029",
    "...": "…",
    "x": "×",
    "": "\u00ad\u200b\u2060\ufeff",
}
_PLAIN = {ord(fancy): plain for plain, fancies in _LOOK_ALIKES.items() for fancy in fancies}


def economical(text: str) -> str:
    """The text with plain punctuation. Letters are never changed: they may be someone's name."""
    return unicodedata.normalize("NFC", text).translate(_PLAIN)


def segments(text: str) -> int:
    """How many messages the carrier bills for this text."""
    if _GSM7.issuperset(text):
        size, alone, joined = len(text) + sum(character in _DOUBLE for character in text), 160, 153
    else:
        size, alone, joined = length(text), 70, 67
    return 1 if size <= alone else math.ceil(size / joined)
