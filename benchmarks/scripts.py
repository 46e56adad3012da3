"""100 scripted conversations, taken in turn from those of leads and shop, once the bots are loaded."""

from collections.abc import Iterator
from itertools import cycle, islice

from benchmarks.rig.figure import MILLISECONDS, Figure
from benchmarks.rig.in_memory import FLOWS
from benchmarks.rig.timing import in_process, medians
from handrail.flow.loader import load_bot
from handrail.testing.playing import play
from handrail.testing.script import load_scripts


def measure() -> Iterator[Figure]:
    bots = (load_bot(FLOWS / name) for name in ("leads", "shop"))
    scripts = [(bot, script) for bot in bots for _, script in load_scripts(bot.directory)]
    hundred = list(islice(cycle(scripts), 100))
    [taken] = medians(in_process(lambda: [play(bot, script) for bot, script in hundred]), rounds=7)
    yield Figure("100 conversations", taken, MILLISECONDS, at_most=1000)
