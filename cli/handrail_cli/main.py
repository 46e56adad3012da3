"""The `handrail` command. Each command's module imports what is heavy only when it runs, so `--help` is quick."""

import typer

app = typer.Typer(help="Build, try and run Handrail bots.", no_args_is_help=True, add_completion=False)


def main() -> None:
    app()
