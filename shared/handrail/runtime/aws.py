"""AWS clients whose timeouts fit inside a webhook's."""

from threading import Lock
from typing import Any


class Clients:
    def __init__(self) -> None:
        self._clients: dict[str, Any] = {}
        self._lock = Lock()  # a client is thread-safe, but making one is not

    def __call__(self, service: str) -> Any:
        with self._lock:
            if service not in self._clients:
                import boto3
                from botocore.config import Config

                retries: Any = {"mode": "standard", "total_max_attempts": 2}
                config = Config(connect_timeout=2, read_timeout=4, retries=retries, max_pool_connections=32)
                self._clients[service] = boto3.client(service, config=config)
            return self._clients[service]
