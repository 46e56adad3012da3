"""The staff inbox's pages."""

from typing import Any

from handrail.inbox.app import resolve
from handrail_functions import process


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    return resolve(process.runtime(), event, context)
