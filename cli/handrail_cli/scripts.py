"""handrail test."""

from pathlib import Path
from typing import Annotated

import typer


def test(directory: Annotated[Path, typer.Argument(help="A bot, or a folder of bots.")] = Path("flows")) -> None:
    """Run the conversations scripted in each bot's tests folder."""
    from handrail.flow.loader import load_bots
    from handrail.testing.playing import play
    from handrail.testing.script import load_scripts
    from handrail.testing.transcript import customer_lines, response_lines

    passed = failed = 0
    for bot in load_bots(directory).values():
        for path, script in load_scripts(bot.directory):
            outcome = play(bot, script)
            passed, failed = passed + (not outcome.differences), failed + bool(outcome.differences)
            if outcome.differences:
                typer.secho(f"{path}:{outcome.line}: {script.name}", fg="red", bold=True)
                for turn in outcome.conversation.turns[-3:]:
                    typer.echo("\n".join(f"    {line}" for line in (*customer_lines(turn), *response_lines(turn))))
                typer.secho("\n".join(f"  {difference}" for difference in outcome.differences), fg="red")
    typer.echo(f"{passed} passed, {failed} failed")
    raise typer.Exit(1 if failed else 0)
