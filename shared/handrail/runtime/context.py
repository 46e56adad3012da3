"""Everything that the shell is given from outside. It is passed in, never looked up."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from handrail.runtime.aws import Clients
from handrail.runtime.bots import Bots
from handrail.runtime.clock import Clock
from handrail.runtime.environment import Environment
from handrail.runtime.secrets import Secrets, secrets_for


@dataclass(frozen=True)
class Runtime:
    environment: Environment
    bots: Bots
    secrets: Secrets
    clock: Clock = field(default_factory=Clock)
    aws: Clients = field(default_factory=Clients)

    @classmethod
    def from_environment(cls) -> Self:
        environment, aws = Environment.read(), Clients()
        return cls(environment, Bots(Path(environment.flows)), secrets_for(environment, aws), aws=aws)
