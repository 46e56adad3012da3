"""`handrail dev` as a process, and the outside contract's ways of talking to it."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import quote

import httpx

from handrail_infra.local.server import free_port

HANDRAIL = str(Path(sys.executable).with_name("handrail"))
FLOWS = Path(__file__).parents[2] / "flows"
PATIENCE_SECONDS = 60
_numbers = count(12125550100)


def new_number():
    return f"+{next(_numbers)}"


def eventually(look):
    """The first answer that is true."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (answer := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return answer


class Dev:
    def __init__(self, process, http, log):
        self.process, self.http, self._log = process, http, log
        self.url, self.port = str(http.base_url), http.base_url.port

    @property
    def output(self):
        return self._log.read_text()

    def is_ready(self):
        assert self.process.poll() is None, self.output
        try:
            return self.http.get("/health").status_code == 200
        except httpx.TransportError:
            return False

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(PATIENCE_SECONDS)

    def look(self, bot, address):
        return self.http.get(_conversation(bot, address))

    def settled(self, bot, address):
        """The conversation, once it has nothing left to process."""
        return eventually(lambda: (seen := self.look(bot, address).raise_for_status().json())["pending"] == 0 and seen)

    def staff(self, bot, address, action, **fields):
        return self.http.post(f"{_conversation(bot, address)}/staff", json={"action": action, **fields})

    def advance(self, seconds):
        return self.http.post("/dev/clock", json={"advance_seconds": seconds}).raise_for_status().json()

    def alerts(self, address):
        return [alert for alert in self.http.get("/dev/alerts").json() if alert["address"] == address]


def _conversation(bot, address):
    return f"/dev/conversations/{bot}/{quote(address, safe='')}"


@contextmanager
def run_dev(*arguments, flows=FLOWS, variables=None):
    port = free_port()
    command = [HANDRAIL, "dev", "--flows", flows, "--port", str(port), *arguments]
    with (
        NamedTemporaryFile() as log,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_SECONDS, trust_env=False) as http,
    ):
        process = subprocess.Popen(command, env=os.environ | (variables or {}), stdout=log, stderr=log)
        dev = Dev(process, http, Path(log.name))
        try:
            eventually(dev.is_ready)
            yield dev
        finally:
            dev.stop()
            print(dev.output)  # pytest shows it beside a failure
