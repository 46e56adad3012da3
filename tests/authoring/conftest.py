from tests.support.service import command, service

__all__ = ["command", "service"]
