import json
from datetime import date
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from handrail.flow.errors import LoadError
from handrail.flow.settings.tools import secret_names
from tests.tools.calling import call, toolbox_of

SETTINGS = """
    tools:
      find:
        http:
          url: ${API}/orders/{order}?v=2
          headers:
            Authorization: Bearer ${TOKEN}
          outcomes: {404: not_found}
      refund:
        http: {method: POST, url: "${API}/refunds"}
      safe_refund:
        http: {method: POST, url: "${API}/refunds"}
        idempotent: true
      hasty_refund:
        http: {method: POST, url: "${API}/refunds"}
        timeout: 0.3s
"""


class Api(BaseHTTPRequestHandler):
    def answer(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        status, body = self.server.answers.pop(0)
        if status == "hang":
            Event().wait(1)
        if isinstance(status, int):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Set-Cookie", "session=someone")
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body.encode())

    do_GET = do_POST = answer  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture
def api(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Api) as server:
        server.requests = []
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("API", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("TOKEN", "s3cret")
        yield server
        server.shutdown()


@pytest.fixture
def toolbox(tmp_path):
    return toolbox_of(tmp_path, SETTINGS)


def test_a_customers_words_stay_one_part_of_the_url(api, toolbox):
    api.answers = [(200, '{"price": 59.90}')]
    result = call(toolbox, "find", {"order": "a/b?c=${TOKEN}", "note": "x&y", "skipped": None})
    [request] = api.requests
    assert request.path == "/orders/a%2Fb%3Fc%3D%24%7BTOKEN%7D?v=2&note=x%26y"
    assert (request.headers["Authorization"], request.headers["Idempotency-Key"]) == ("Bearer s3cret", None)
    assert str(result.value["price"]) == "59.90"


@pytest.mark.parametrize("order", ["..", ".", "", None])
def test_a_value_that_would_name_another_path_is_refused(api, toolbox, order):
    assert call(toolbox, "find", {"order": order}).detail.startswith("invalid arguments: order")
    assert api.requests == []


def test_a_write_sends_json_and_the_same_key_on_each_try_and_no_cookie(api, toolbox):
    api.answers = [(503, ""), (201, '"R-1"')]
    assert call(toolbox, "safe_refund", {"total": Decimal("59.99"), "day": date(2027, 1, 5)}).value == "R-1"
    sent = [(json.loads(each.body), each.headers["Idempotency-Key"], each.headers["Cookie"]) for each in api.requests]
    assert sent == [({"total": 59.99, "day": "2027-01-05"}, "key-1", None)] * 2


@pytest.mark.parametrize(
    ("tool", "answers", "outcome"),
    [
        ("find", [(404, "")], "not_found"),
        ("find", [(401, "")], "failed"),
        ("find", [(500, ""), (500, "")], "failed"),
        ("find", [(200, "{broken")] * 2, "failed"),
        ("find", [(200, json.dumps("x" * 200_000))] * 2, "failed"),
        ("refund", [(204, "")], "ok"),
        ("refund", [(422, "")], "failed"),
        ("refund", [(429, ""), (200, "{}")], "ok"),
        ("refund", [(500, "")], "unknown"),
        ("refund", [(303, "")], "unknown"),
        ("refund", [("hang up", "")], "unknown"),
        ("hasty_refund", [("hang", "")], "unknown"),
        ("safe_refund", [("hang up", ""), (409, "")], "unknown"),
    ],
)
def test_each_answer_has_its_outcome(api, toolbox, tool, answers, outcome):
    api.answers = [*answers]
    assert call(toolbox, tool, {"order": "1"}).outcome == outcome
    assert len(api.requests) == len(answers)


def test_a_write_to_a_server_that_is_down_has_failed_for_certain(api, toolbox):
    api.shutdown()
    api.server_close()
    result = call(toolbox, "refund")
    assert (result.outcome, result.detail) == ("failed", "its server cannot be reached")


def test_a_secret_that_cannot_be_sent_is_not_quoted(api, toolbox, monkeypatch):
    monkeypatch.setenv("TOKEN", "s3cret\n")
    assert call(toolbox, "find", {"order": "1"}).detail == "its URL or one of its headers is not valid"


def test_the_secrets_that_a_bot_needs_are_known(toolbox):
    assert secret_names(toolbox.bot.settings.tools, toolbox.bot.settings.servers) == {"API", "TOKEN"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('tools: {a: {http: {url: "https://{shop}.example.com/"}}}', "not in its host"),
        ("tools: {a: {http: {url: example.com/orders}}}", "should start with https://"),
        ("tools: {a: {timeout: 1m}}", "at most 10s"),
        ("servers: {a: {url: 'https://example.com', file: a.py}}", "exactly one of"),
    ],
)
def test_a_mistake_in_a_declaration_is_found_on_loading(tmp_path, settings, message):
    with pytest.raises(LoadError, match=f"bot.yaml:3: .*{message}"):
        toolbox_of(tmp_path, settings)
