"""Each bot's secrets, by name, such as TWILIO_AUTH_TOKEN."""

import os
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Protocol

from handrail.runtime.aws import Clients
from handrail.runtime.environment import Environment
from handrail.runtime.logs import logger

CACHE_SECONDS = 300


class Secrets(Protocol):
    def get(self, bot: str, name: str) -> str | None:
        """None if it is not set, or is empty."""


class EnvironmentSecrets:
    """For local use, where every bot shares the process's environment."""

    def get(self, bot: str, name: str) -> str | None:
        return os.environ.get(name) or None


class StoredSecrets:
    """Encrypted parameters in Systems Manager, one for each secret so that a role can be given some and not others."""

    def __init__(self, aws: Clients, prefix: str, seconds: Callable[[], float] = monotonic) -> None:
        self._aws = aws
        self._prefix = prefix
        self._seconds = seconds
        self._cache: dict[str, tuple[str | None, float]] = {}

    def get(self, bot: str, name: str) -> str | None:
        from botocore.exceptions import BotoCoreError, ClientError

        path = self._path(bot, name)
        value, expires = self._cache.get(path, (None, 0))
        if self._seconds() < expires:
            return value
        try:
            value = self._fetch(path)
        except (BotoCoreError, ClientError):
            if path not in self._cache:
                raise
            logger.warning("A secret could not be refreshed, so its last value stays in use", parameter=path)
        self._cache[path] = value, self._seconds() + CACHE_SECONDS
        return value

    def put(self, bot: str, name: str, value: str) -> None:
        path = self._path(bot, name)
        self._aws("ssm").put_parameter(Name=path, Value=value, Type="SecureString", Overwrite=True)
        self._cache.pop(path, None)

    def remove(self, bot: str, name: str) -> None:
        path, ssm = self._path(bot, name), self._aws("ssm")
        with suppress(ssm.exceptions.ParameterNotFound):
            ssm.delete_parameter(Name=path)
        self._cache.pop(path, None)

    def _fetch(self, path: str) -> str | None:
        ssm = self._aws("ssm")
        try:
            value: str = ssm.get_parameter(Name=path, WithDecryption=True)["Parameter"]["Value"]
        except ssm.exceptions.ParameterNotFound:
            return None
        return value.strip() or None

    def _path(self, bot: str, name: str) -> str:
        return f"{self._prefix}/{bot}/{name}"


def secrets_for(environment: Environment, aws: Clients) -> Secrets:
    return StoredSecrets(aws, environment.secrets_prefix) if environment.is_deployed else EnvironmentSecrets()
