"""A bot made of the files given, and a short way to call its tools."""

from datetime import UTC, datetime
from textwrap import dedent

from handrail.core.effects import CallTool
from handrail.core.state import Identity
from handrail.flow.loader import load_bot
from handrail.tools.toolbox import Toolbox

NOW = datetime(2027, 1, 4, 15, tzinfo=UTC)
CUSTOMER = Identity("+12025550101", "channel")


def toolbox_of(folder, settings, **files):
    (folder / "bot.yaml").write_text(f"name: Test\ntimezone: America/New_York\n{dedent(settings)}")
    (folder / "hello.yaml").write_text("flow: hello\nsteps: [{say: Hello}]")
    for name, source in files.items():
        (folder / f"{name}.py").write_text(dedent(source))
    return Toolbox(load_bot(folder))


def call(toolbox, tool, arguments=None, *, key="key-1", identity=CUSTOMER, approved_by=None, at=NOW, **options):
    writes = toolbox.bot.tool(tool).is_write
    return toolbox.call(CallTool(key, tool, arguments or {}, writes, identity, "en", approved_by), at, **options)
