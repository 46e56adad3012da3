"""The least that a CRM needs for a visit to be booked through it. It knows nothing of Handrail."""

import json
from pathlib import Path
from typing import Any

from mcp.server.mcpserver import MCPServer

server = MCPServer("other", log_level=None)


def log(*entry):
    with Path("crm.log").open("a") as file:
        print(json.dumps(entry), file=file)


@server.tool()
def create_lead(customer: str, bedrooms: int, budget: int, area, timeline, financing, score: int, confidence: float):
    log("lead", customer, score)


@server.tool()
def fetch_customer(customer: str) -> dict[str, Any]:
    return {"visit": None}


@server.tool()
def available_slots(when: str = "") -> dict[str, Any]:
    return {"exact": True, "slots": [{"id": "2027-01-08T09:15", "label": "Friday at 9:15"}]}


@server.tool()
def book_visit(customer: str, home_id: str, slot: str, replaces: str = ""):
    log("visit", home_id, slot)


@server.tool()
def send_reminder(customer: str, text: str, due: str, template: str):
    log("reminder", due)


@server.tool()
def update_stage(customer: str, stage: str):
    log("stage", stage)


@server.tool()
def add_note(customer: str, text: str):
    log("note")


if __name__ == "__main__":
    server.run()
