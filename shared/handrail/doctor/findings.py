"""The result of one check."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """It never holds a secret's value."""

    subject: str
    level: Literal["ok", "warning", "failed"]
    detail: str
    remedy: str = ""
