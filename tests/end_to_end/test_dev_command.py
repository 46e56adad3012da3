"""Starting, stopping and restarting `handrail dev`."""

import shutil
import signal
import socket
import subprocess
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import pytest

from handrail_infra.local.server import free_port
from tests.support.dev import FLOWS, HANDRAIL, eventually, run_dev

pytestmark = pytest.mark.slow

LEADS, SAM = FLOWS / "leads", "whatsapp:+12025550101"


def say(dev, text):
    """Returns what the phone then shows."""
    dev.http.post("/dev/phone/leads/messages", json={"address": SAM, "text": text}).raise_for_status()
    dev.settled("leads", SAM)
    return dev.http.get(f"/dev/phone/leads/whatsapp/{SAM}").json()["bubbles"]


def emulator_port(dev):
    return urlsplit(dev.http.get("/dev/environment").json()["variables"]["AWS_ENDPOINT_URL"]).port


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def failure_of(*arguments):
    result = subprocess.run([HANDRAIL, "dev", *map(str, arguments)], capture_output=True, text=True, timeout=120)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    return result.stderr


def test_data_keeps_everything_through_either_signal_and_a_kill_and_no_child_is_left(tmp_path):
    with run_dev("--data", tmp_path, flows=LEADS) as dev:
        say(dev, "hi")
        moved_to, emulator = datetime.fromisoformat(dev.advance(3600)["now"]), emulator_port(dev)
        assert f"is using {tmp_path}" in failure_of("--flows", LEADS, "--port", free_port(), "--data", tmp_path)
        assert (dev.stop(signal.SIGINT), is_free(emulator), is_free(dev.port)) == (0, True, True)

    with run_dev("--data", tmp_path, flows=LEADS) as dev:
        assert timedelta() < datetime.fromisoformat(dev.advance(0)["now"]) - moved_to < timedelta(minutes=30)
        bubbles, emulator = say(dev, "Sam"), emulator_port(dev)
        assert [bubble["from"] for bubble in bubbles] == ["customer", "bot"] * 2
        assert [option["label"] for option in bubbles[-1]["options"]] == ["Piano", "Guitar", "Voice"]
        assert (dev.stop(signal.SIGTERM), is_free(emulator)) == (0, True)

    with run_dev("--data", tmp_path, flows=LEADS) as dev:
        say(dev, "piano")
        emulator = emulator_port(dev)
        dev.stop(signal.SIGKILL)
        eventually(lambda: is_free(emulator))

    with run_dev("--data", tmp_path, flows=LEADS) as dev:
        assert dev.settled("leads", SAM)["fields"] == {"name": "Sam", "interest": "piano"}


def test_a_taken_port_is_named(dev):
    assert f"Port {dev.port} is already in use" in failure_of("--port", dev.port)


def test_a_broken_flow_is_named_with_its_line(tmp_path):
    flow = shutil.copytree(LEADS, tmp_path / "leads") / "qualify.yaml"
    flow.write_text("flow: qualify\nsteps:\n  - sya: Hello\n")
    assert f"{flow}:3: " in failure_of("--flows", tmp_path, "--port", free_port())


def test_a_tunnel_reaches_the_public_routes_and_nothing_else(dev):
    for headers in ({"Host": "demo.example.com"}, {"X-Forwarded-For": "203.0.113.7"}):
        paths = ("/health", "/", "/dev/alerts", "/inbox")
        assert [dev.http.get(path, headers=headers).status_code for path in paths] == [200, 403, 403, 403]


def test_an_outside_twilios_token_is_not_given_out_and_the_phone_cannot_text_through_it(service, dev):
    assert service.twilio.auth_token not in dev.http.get("/dev/environment").text
    assert dev.http.post("/dev/phone/leads/messages", json={"address": SAM, "text": "hi"}).status_code == 409
