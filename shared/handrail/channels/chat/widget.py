"""The widget, as the one script that a site includes."""

import json
from importlib.resources import files

from handrail.core.events import LONGEST_TEXT
from handrail.flow.settings import Settings


def script(settings: Settings) -> str:
    code, css = (
        files("handrail.channels.chat").joinpath(f"widget.{kind}").read_text("utf-8") for kind in ("js", "css")
    )
    bot = {"name": settings.name, "languages": settings.languages, "longestText": LONGEST_TEXT, "css": css}
    return f'(() => {{\n"use strict";\n{code}\nstart({json.dumps(bot)});\n}})();\n'
