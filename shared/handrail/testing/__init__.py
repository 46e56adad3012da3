"""Test a bot from Python. `Conversation`, `load_bot` and `run_tests` are public; the modules are not."""

from handrail.flow.loader import load_bot
from handrail.testing.conversation import Conversation
from handrail.testing.suite import run_tests

__all__ = ["Conversation", "load_bot", "run_tests"]
