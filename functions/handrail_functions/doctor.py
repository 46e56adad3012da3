"""Answers `handrail doctor`. It has no route: only someone with the right to invoke it can ask."""

from dataclasses import asdict, replace
from typing import Any

from handrail.doctor.report import examine
from handrail.runtime.secrets import secrets_for
from handrail_functions import process


def handler(event: object, context: object) -> dict[str, Any]:
    runtime = process.runtime()
    # With nothing cached, a secret that was stored a moment ago is seen.
    return asdict(examine(replace(runtime, secrets=secrets_for(runtime.environment, runtime.aws))))
