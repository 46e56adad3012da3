"""`handrail texts`."""

import json

import typer


def texts() -> None:
    """Print the built-in texts as YAML. Copy into bot.yaml those that you want to reword."""
    from handrail.flow.phrases import PHRASES

    typer.echo("texts:")
    for name, text in PHRASES.items():
        typer.echo(f"  {name}:")
        for language, source in text.versions.items():
            typer.echo(f"    {language}: {json.dumps(source, ensure_ascii=False)}")
