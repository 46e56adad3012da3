"""Every shipped bot passes its own scripts."""

from pathlib import Path

import pytest

from handrail.flow.loader import load_bots
from handrail.testing.playing import play
from handrail.testing.script import load_scripts

BOTS = load_bots(Path(__file__).parent.parent / "flows")
SCRIPTS = [
    pytest.param(bot, script, id=f"{bot.id}: {script.name}")
    for bot in BOTS.values()
    for _, script in load_scripts(bot.directory)
]


@pytest.mark.parametrize(("bot", "script"), SCRIPTS)
def test_script(bot, script):
    outcome = play(bot, script)
    assert outcome.differences == (), f"line {outcome.line}"
