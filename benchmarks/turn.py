"""One leads turn in memory, against the same five questions in LangGraph.

Each side loads its state, takes an answer that is already understood, words the next question and serialises its
state. LangGraph does not read text, so Handrail's reading is timed apart.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from uuid import uuid4

from benchmarks.rig.figure import TIMES, Figure
from benchmarks.rig.in_memory import FLOWS, NEW, message, take_turn, understood
from benchmarks.rig.langgraph_leads import LangGraphLeads
from benchmarks.rig.timing import in_process, medians
from handrail.core.events import Message
from handrail.flow.bot import Bot
from handrail.flow.loader import load_bot

TEXTS = ("hi", "Sam", "guitar", "500", "this week", "sam@example.com")
CONVERSATIONS = 10


def measure() -> Iterator[Figure]:
    bot = load_bot(FLOWS / "leads")
    sides = (
        partial(_in_langgraph, LangGraphLeads()),
        partial(_in_langgraph, LangGraphLeads("exit")),
        partial(_in_handrail, bot, list(_already_read(bot))),
        partial(_in_handrail, bot, [message(text) for text in TEXTS]),
    )
    if len({tuple(side()) for side in sides}) > 1:
        raise RuntimeError(f"the sides do not say the same: {[side() for side in sides]}")
    trials = (in_process(partial(_repeat, side)) for side in sides)
    theirs, tuned, ours, with_reading = (each / CONVERSATIONS / len(TEXTS) for each in medians(*trials, rounds=20))
    yield Figure("LangGraph", theirs, "{:.3f} ms")
    yield Figure("LangGraph, with one checkpoint a turn", tuned, "{:.3f} ms")
    yield Figure("Handrail", ours, "{:.3f} ms")
    yield Figure("Handrail, reading the text too", with_reading, "{:.3f} ms")
    yield Figure("faster by", theirs / ours, TIMES, at_least=10)
    yield Figure("faster by, against one checkpoint a turn", tuned / ours, TIMES)
    yield Figure("faster by, reading the text too", theirs / with_reading, TIMES)


def _repeat(conversation: Callable[[], object]) -> None:
    for _ in range(CONVERSATIONS):
        conversation()


def _already_read(bot: Bot) -> Iterator[Message]:
    stored = NEW
    for text in TEXTS:
        yield (said := understood(bot, stored, text))
        stored, _ = take_turn(bot, stored, said)


def _in_handrail(bot: Bot, messages: Sequence[Message]) -> list[str]:
    stored, replies = NEW, []
    for said in messages:
        stored, reply = take_turn(bot, stored, said)
        replies.append(reply)
    return replies


def _in_langgraph(peer: LangGraphLeads) -> list[str]:
    thread = uuid4().hex
    return [peer.take_turn(thread, answer) for answer in (None, *TEXTS[1:])]
