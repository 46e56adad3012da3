"""Sums of money: "$300", "under 300 or so", "1.5k", "1.234,50 €", "three hundred bucks"."""

from dataclasses import replace

from handrail.reading.parsers.amounts import Figure, figures
from handrail.reading.parsers.found import CERTAIN, LIKELY, Amount, Context, Found
from handrail.reading.parsers.mentions import settle
from handrail.reading.parsers.plain import Plain, plain
from handrail.reading.parsers.vocabulary.numbers import MONEY_CUES
from handrail.reading.parsers.words import one_of

_CUE = rf"\b(?:my |mi )?{one_of(MONEY_CUES)}(?: (?:is|of|would|should|will|be|maybe|es|de|seria))*:? "
_SMALLEST_UNMARKED = 20  # Unasked, "under 10" is more likely an age or a count than a budget.


def parse_money(text: str, context: Context) -> Found[Amount] | None:
    reply = plain(text)
    sums = [figure for figure in figures(reply, context) if not figure.unit]
    marked = [found for figure in sums if (found := _marked(reply, figure))]
    ends = {found.end for found in marked}
    unmarked = [figure.found(LIKELY) for figure in sums if figure.end not in ends]
    if not marked:
        return settle(reply, unmarked) if context.asked else None
    # A bare figure can correct a marked one ("$300, no wait 400"), but is no rival to it.
    corrected = settle(reply, [*marked, *unmarked])
    if corrected and not corrected.alternatives:
        return corrected
    return settle(reply, [found for found in marked if found.confidence == CERTAIN] or marked)


def _marked(reply: Plain, figure: Figure) -> Found[Amount] | None:
    """The figure, if it says by itself that it is money."""
    found = figure.found(CERTAIN if figure.priced else LIKELY)
    if cue := reply.before(figure.start, _CUE):
        return replace(found, start=cue.start())
    amount = figure.amount
    qualified = (amount.bound != "exact" or amount.upper) and amount.value >= _SMALLEST_UNMARKED
    return found if figure.priced or figure.scale >= 1000 or qualified else None
