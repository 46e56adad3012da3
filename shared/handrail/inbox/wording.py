"""What the pages say, in each language that staff may read."""

import tomllib
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "es")


@cache
def sentences() -> dict[str, list[str]]:
    """Each in every language, by "section.name"."""
    sections = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))
    return {f"{section}.{name}": versions for section, names in sections.items() for name, versions in names.items()}


def say(language: str, name: str, /, **values: object) -> str:
    """A section's `other` stands in for the names that it lacks."""
    versions = sentences().get(name) or sentences()[f"{name.partition('.')[0]}.other"]
    return versions[LANGUAGES.index(language)].format(**values)
