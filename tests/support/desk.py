"""A small bot whose tools leave a line in a file for each write."""

import shutil

import pytest

from tests.support.bots import FLOWS, write_bot

_SETTINGS = """
    timezone: America/New_York
    start: book
    recontact: {after: 2h}
    tools:
      find_table:
      reserve: {writes: true, idempotent: true}
      charge: {writes: true}
    staff: [{name: Desk, email: desk@example.com}]
"""
_BOOK = """
    flow: book
    steps:
      - ask: name
        type: name
        say: Your name?
      - ask: room
        say: Which room?
        options: [{id: garden, label: Garden}, {id: terrace, label: Terrace}]
      - confirm: Book the {{ room.label }}?
      - call: find_table
        into: table
      - call: reserve
        with: {table: table}
      - say: Booked, table {{ table }}.
"""
_PAY = """
    flow: pay
    examples: [pay the deposit]
    steps:
      - call: charge
      - say: Paid.
"""
_TOOLS = """
    from pathlib import Path

    from handrail.tools import Context

    WRITES = Path(__file__).parents[2] / "writes"


    def find_table() -> str:
        return "seven"


    def reserve(table: str, context: Context) -> None:
        if context.key not in WRITES.read_text():
            charge(context)


    def charge(context: Context) -> None:
        with WRITES.open("a") as writes:
            writes.write(f"{context.customer.id} {context.key}\\n")
"""


@pytest.fixture
def flows(tmp_path):
    (tmp_path / "writes").touch()
    shutil.copytree(FLOWS / "leads", tmp_path / "flows" / "leads")
    return write_bot(tmp_path / "flows" / "desk", _BOOK, _PAY, settings=_SETTINGS, tools=_TOOLS).parent


@pytest.fixture
def writes(tmp_path):
    """How many writes were made for a person."""
    return lambda person: (tmp_path / "writes").read_text().count(f"{person.address} ")
