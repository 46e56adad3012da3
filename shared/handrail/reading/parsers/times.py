"""Times of day: "7:30pm", "quarter to six in the evening", "a las ocho y media", "noon"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import time, timedelta

from handrail.reading.parsers.dates import date_positions
from handrail.reading.parsers.found import CERTAIN, LIKELY, PLAUSIBLE, Context, Found
from handrail.reading.parsers.mentions import longest, settle
from handrail.reading.parsers.plain import Plain, plain
from handrail.reading.parsers.vocabulary.calendar import DAY_PART_NAMES, NAMED_HOURS, NAMED_MINUTES
from handrail.reading.parsers.vocabulary.numbers import CURRENCIES, CURRENCY_SIGNS, SCALES, SHORT_SCALES, UNITS
from handrail.reading.parsers.words import one_of

DAY_PART = rf"(?<!good )\b(?P<part>{one_of(DAY_PART_NAMES)})\b"
MERIDIEM = r"(?P<meridiem>[ap]) ?[.,]? ?m\b\.?"

_MINUTES = rf"\d\d?|{one_of(NAMED_MINUTES)}"
_CLOCK = (
    rf"(?<![\w:/#{CURRENCY_SIGNS}])(?<!\d[.,])"
    rf"(?:(?:a )?(?P<offset>{_MINUTES})(?: min(?:ute|uto)?s?)? (?:(?P<past>past|after)|to|till?|before|para las?) "
    r"|(?P<half>half) )?"
    rf"(?:(?P<named>{one_of(NAMED_HOURS)})|(?P<hour>\d\d?)"
    r"(?:(?P<mark>[:.h -]| oh |)(?P<minute>[0-5]\d|(?<=oh )\d)(?::[0-5]\d)?)?(?![.,:/]?\d))"
    rf"(?: (?:y|con|(?P<less>menos)) (?P<extra>{_MINUTES})\b(?: minutos)?)?"
    r"(?P<oclock> ?(?:o.? ?clock|en punto|sharp|hs|(?<=\d\d)h|(?<=[:\d]\d\d )(?:hrs|horas))\b)?"
    rf"(?: ?{MERIDIEM}|(?P<letter>[ap])\b)?(?: ?-?ish)?(?![^\W_])"
)
_PART_AFTER = rf",? (?:in the |at |this |del? |por |en |a |al )?{DAY_PART}"
_PART_BEFORE = rf"(?:\b(?:in the|at|this|por|en) )?{DAY_PART},? (?:at |a las? |around |about )?"
_AT = r"(?:\bat|@|\b(?:a|para|sobre|de|desde|hasta|son|es) las?) ?(?:about |around )?"
_NEAR = r"\b(?:around|about|by|for|after|before|from|until|till|say|is|its|make it|las?) "
COUNTED = rf" ?(?:{one_of([*UNITS, *CURRENCIES, *SCALES, *SHORT_SCALES])}(?!\w)|[{CURRENCY_SIGNS}])"
_FIRST_BUSINESS_HOUR = 7  # Nobody who says "at 3" to a business means the small hours; "at 8" could be either.


def parse_time(text: str, context: Context) -> Found[time] | None:
    reply = plain(text)
    mentions = time_mentions(reply, context)
    explicit = [mention for mention in mentions if mention.confidence > PLAUSIBLE]
    return settle(reply, explicit or mentions)


def time_mentions(reply: Plain, context: Context) -> list[Found[time]]:
    return longest([*_clock_times(reply, context), *_from_now(reply, context)])


def hours_meant(hour: int, part: str | None) -> list[int]:
    """The hours of the day that an hour on the clock face may be, in this part of the day or in none."""
    if hour > 12:
        return [hour % 24]
    if part in ("a", "dawn", "morning") or (part == "night" and hour % 12 < 5) or (part, hour) == ("midday", 11):
        return [hour % 12]
    if part is None and _FIRST_BUSINESS_HOUR <= hour < 12:
        return [hour, hour + 12]
    return [hour % 12 + 12] if hour or part else [0]


def only_day_part(reply: Plain) -> str | None:
    parts = {DAY_PART_NAMES[match["part"]] for match in reply.find(DAY_PART)}
    return parts.pop() if len(parts) == 1 else None


def _clock_times(reply: Plain, context: Context) -> Iterator[Found[time]]:
    dated, general_part = date_positions(reply, context), only_day_part(reply)
    position = 0
    while match := reply.search(position, _CLOCK):
        if match.start() in dated:  # The 5 of "March 5 10:30" must not swallow the time.
            position = match.start() + 1
            continue
        position = match.end()
        after = reply.after(match.end(), _PART_AFTER)
        beside = after or reply.before(match.start(), _PART_BEFORE)
        confidence = _confidence(reply, match, context, beside_part=bool(beside))
        part = match["meridiem"] or match["letter"] or (DAY_PART_NAMES[beside["part"]] if beside else None)
        if confidence and (times := _times(match, part, general_part)):
            start = min(match.start(), beside.start()) if beside else match.start()
            cue = reply.before(start, _AT)
            found = Found(times[0], start, (after or match).end(), confidence, tuple(times[1:]))
            yield replace(found, start=cue.start()) if cue else found


def _confidence(reply: Plain, match: re.Match[str], context: Context, *, beside_part: bool) -> float:
    """How sure it is that these figures are a time at all; 0 if they are not."""
    if match["meridiem"] or match["named"] or match["oclock"] or match["mark"] in (":", "h"):
        return CERTAIN
    if reply.after(match.end(), COUNTED) or (match["mark"] == "" and not context.asked):
        return 0
    if beside_part or match["offset"] in NAMED_MINUTES or match["past"] == "past":
        return LIKELY
    if reply.after(match.end(), r" (?:[a-z]+ ){1,2}(?:street|st|avenue|ave|road|rd|drive)\b"):
        return 0
    if reply.before(match.start(), _AT):
        return LIKELY
    alone = not reply.text[: match.start()].strip() and reply.after(match.end(), r"\W*(?:$|please|works|is |por favor)")
    return PLAUSIBLE if context.asked and (alone or match["minute"] or reply.before(match.start(), _NEAR)) else 0


def _times(match: re.Match[str], part: str | None, general_part: str | None) -> list[time]:
    hour = NAMED_HOURS[match["named"]] if match["named"] else int(match["hour"])
    minutes = int(match["minute"] or 0) + (30 if match["half"] else 0)
    offset, extra = _minutes(match["offset"]), _minutes(match["extra"])
    if hour > 24 or max(offset, extra) > 59:
        return []
    if match["offset"] and not match["past"] and (offset % 5 or match["minute"]):
        return []  # "2 to 4pm" is a range.
    minutes += (offset if match["past"] else -offset) + (-extra if match["less"] else extra)
    as_written = match["named"] or (not part and match["hour"].startswith("0"))
    hours = [hour] if as_written else hours_meant(hour, part or general_part)
    return [time(*divmod((hour * 60 + minutes) % (24 * 60), 60)) for hour in hours]


def _minutes(text: str | None) -> int:
    return NAMED_MINUTES.get(text or "") or int(text or 0)


def _from_now(reply: Plain, context: Context) -> Iterator[Found[time]]:
    pattern = r"\b(?:in|en|dentro de) (?P<count>\d{1,3}|an|una|half an|media) ?(?:(?P<hours>h(?:ou)?r|hora)|min(?:ut[eo])?)s?\b"
    for match in reply.find(pattern):
        count = int(match["count"]) if match["count"].isdigit() else 1 if match["count"] in ("an", "una") else 0.5
        then = context.now + timedelta(minutes=count * (60 if match["hours"] else 1))
        yield Found(time(then.hour, then.minute), *match.span(), LIKELY)
