from tests.support.service import service

__all__ = ["service"]
