"""handrail check."""

from pathlib import Path
from typing import Annotated

import typer


def check(directory: Annotated[Path, typer.Argument(help="A bot, or a folder of bots.")] = Path("flows")) -> None:
    """Find mistakes in flows without running them."""
    from handrail.flow.errors import LoadError, Problem
    from handrail.flow.loader import find_bots, load_bot
    from handrail.testing.checks import check_bot
    from handrail.testing.script import load_scripts

    folders, problems = find_bots(directory), list[Problem]()
    for folder in folders.values():
        try:
            problems += check_bot(load_bot(folder))
            load_scripts(folder)
        except LoadError as error:
            problems += error.problems
    for problem in problems:
        typer.secho(str(problem), fg="red" if problem.severity == "error" else "yellow")
    errors = sum(problem.severity == "error" for problem in problems)
    counts = {"bot": len(folders), "error": errors, "warning": len(problems) - errors}
    typer.echo(", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items()))
    raise typer.Exit(1 if errors else 0)
