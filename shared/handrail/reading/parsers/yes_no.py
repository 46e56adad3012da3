"""Yes or no: "yep", "sounds good", "that's not right", "claro", "👍"."""

import re
from collections.abc import Iterator

from handrail.reading.parsers.found import AMBIGUOUS, CERTAIN, LIKELY, PLAUSIBLE, Context, Found
from handrail.reading.parsers.plain import Plain, plain
from handrail.reading.parsers.vocabulary import answers
from handrail.reading.parsers.words import compiled, one_of

_CLAUSE = r"(?:(?!\b(?:but|pero|because|porque|and)\b)[^.,;:!?\n])+\??"
_CUES = answers.YES | answers.NO | answers.ASSENT | answers.DISSENT | answers.NEGATIONS | answers.DOUBT
_CUE = rf"\b(?:{one_of(_CUES)}|y+e+s+|no+|si+|ok+)\b|[{answers.YES_EMOJI}{answers.NO_EMOJI}]"
_COURTESY = one_of(answers.COURTESY)
_AMENDMENT = r"^\W*(?:actually|sorry|wait|mejor)\b(?=.*\b(?:make|change|instead|rather|want|need|prefer|cambia\w*)\b)"
_MOST_CLAUSES = 12


def parse_yes_no(text: str, context: Context) -> Found[bool] | None:
    """The answer, which only an open question gives a meaning. The span leaves out whatever else is said."""
    if not context.asked:
        return None
    reply = plain(text)
    found = _letter(reply) or _verdict(reply) or _amendment(reply)
    return found and reply.locate(found)


def _letter(reply: Plain) -> Found[bool] | None:
    match = reply.after(0, r"\W*([yns])\W*$")
    return match and Found(match[1] != "n", *match.span(1), CERTAIN)


def _amendment(reply: Plain) -> Found[bool] | None:
    """To ask for a change is to decline what was proposed."""
    match = reply.after(0, _AMENDMENT) or reply.search(0, r"\binstead\b")
    return match and Found(False, *match.span(), PLAUSIBLE)


def _verdict(reply: Plain) -> Found[bool] | None:
    said = [stance for clause in list(reply.find(_CLAUSE))[:_MOST_CLAUSES] for stance in _stances(reply, clause)]
    if not said or said[0].value is None:
        return None
    first, end = said[0], said[0].end
    value, confidence = bool(first.value), first.confidence
    for stance in said[1:]:
        between = reply.text[end : stance.start]
        turns = compiled(r"\b(?:but|pero|wait|actually|mean|espera|mejor)\b").search(between)
        if not turns and not compiled(rf"(?:\W|{_COURTESY}\b)*+").fullmatch(between):
            break
        if stance.value is None:
            return None if value else Found(value, first.start, end, confidence)
        if stance.value == value and turns:
            break
        if stance.value != value:
            if stance.confidence > confidence or (turns and stance.confidence == CERTAIN):  # "ok no", "yes, wait, no"
                value, confidence = stance.value, LIKELY
            elif value or stance.confidence == CERTAIN:  # But "no, that's fine" is a no.
                return Found(value, first.start, stance.end, AMBIGUOUS, (not value,))
        end = stance.end
    return Found(value, first.start, end, confidence)


def _stances(reply: Plain, clause: re.Match[str]) -> Iterator[Found[bool | None]]:
    """What each cue in the clause says: yes, no, or None for doubt."""
    negation = None
    for cue in compiled(_CUE).finditer(reply.text, *clause.span()):
        lead = compiled(r"\w+").findall(reply.text, clause.start(), cue.start())
        rest = compiled(r"\w+").findall(reply.text, cue.end(), clause.end())
        aside = {word for word in lead if word not in answers.COURTESY and word not in _CUES}
        ends_clause = all(word in answers.COURTESY or word in _CUES for word in rest)
        start = cue.start() if aside else clause.end() - len(clause[0].lstrip())
        end = clause.start() + len(clause[0].rstrip(" ?")) if answers.COURTESY.issuperset(rest) else cue.end()
        if lead and lead[0] in answers.QUESTION_OPENERS and (clause[0].endswith("?") or aside):
            return
        if cue[0] in answers.DOUBT or (cue[0] in answers.NEGATIONS and answers.ABOUT_THE_TALK.intersection(rest[:3])):
            yield Found(None, start, end, LIKELY)
            return
        if cue[0] in answers.NEGATIONS:
            negation = cue
            if ends_clause or not lead or _CUES.intersection(rest[-1:]) or rest[:1] == ["think"]:
                yield Found(False, start, end, CERTAIN if ends_clause else PLAUSIBLE)
        elif cue[0] in answers.ASSENT or cue[0] in answers.DISSENT:
            opens = not lead and not reply.after(cue.end(), r" (?:morning|afternoon|evening|night|question|now|a)\b")
            if not negation and (opens or (ends_clause and len(aside) <= 3 and (lead or not rest))):
                yield Found(cue[0] in answers.ASSENT, start, end, PLAUSIBLE if aside else LIKELY)
        elif (not aside or ends_clause) and not _is_another_word(cue[0], rest, ends_clause=ends_clause):
            agrees = cue[0] in answers.YES or cue[0][0] in f"yso{answers.YES_EMOJI}"
            yield Found(agrees and not negation, start, end, CERTAIN)


def _is_another_word(cue: str, rest: list[str], *, ends_clause: bool) -> bool:
    """Whether "ya" is Spanish for "already", or "never" the start of "never mind"."""
    return (
        (cue == "ya" and not ends_clause) or (cue == "never" and not ends_clause) or (cue, rest[:1]) == ("no", ["one"])
    )
