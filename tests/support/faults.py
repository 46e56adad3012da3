"""Watches the service's outside calls, and makes chosen ones fail."""

from contextlib import contextmanager, suppress

import pytest
from botocore.exceptions import ReadTimeoutError

from handrail.channels.errors import Failure, ProviderError
from handrail.channels.twilio.account import Account
from handrail.tools.toolbox import Toolbox

# Lambda makes these calls, not the functions.
_THE_PUMPS = ("ReceiveMessage", "DeleteMessageBatch")


class Crash(BaseException):
    """The process dies: no handler catches it."""


@pytest.fixture
def calls(runtime, monkeypatch):
    watcher = Calls()
    for name in ("dynamodb", "sqs", "sesv2"):
        client = runtime.aws(name)
        monkeypatch.setattr(client, "_make_api_call", watcher.around_aws(client._make_api_call))
    monkeypatch.setattr(Account, "request", watcher.around_twilio(Account.request))
    monkeypatch.setattr(Toolbox, "call", watcher.around_tool(Toolbox.call))
    return watcher


class Calls:
    def __init__(self):
        self.made = []
        self.requests = []
        self._choose = None

    @contextmanager
    def failing(self, choose):
        """`choose(name)` gives None, or how that call fails: ("error" or "crash", "before" or "after")."""
        self._choose = choose
        try:
            with suppress(Crash):
                yield
        finally:
            self._choose = None

    @contextmanager
    def counting(self):
        self.made, self.requests = [], []
        yield self.made
        self.made = []

    def around_aws(self, call):
        def watched(operation, request):
            if operation in _THE_PUMPS:
                return call(operation, request)
            self.requests.append((operation, request))
            return self._make(operation, lambda: call(operation, request), lambda _: ReadTimeoutError(endpoint_url=""))

        return watched

    def around_twilio(self, request):
        def watched(account, method, *arguments, **options):
            def error(when):
                in_doubt = method == "POST" and when == "after"
                return ProviderError(Failure.IN_DOUBT if in_doubt else Failure.RETRY, "injected")

            return self._make(f"Twilio {method}", lambda: request(account, method, *arguments, **options), error)

        return watched

    def around_tool(self, call):
        # A toolbox never raises, so a tool can only be cut short.
        return lambda *arguments, **options: self._make("Tool", lambda: call(*arguments, **options), lambda _: Crash())

    def _make(self, name, call, error):
        self.made.append(name)
        how, when = (self._choose and self._choose(name)) or (None, None)
        result = None if when == "before" else call()
        if how:
            raise Crash() if how == "crash" else error(when)
        return result
