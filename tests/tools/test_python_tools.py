from datetime import date
from decimal import Decimal

import pytest

from handrail.core.state import Identity
from handrail.flow.values import Chosen
from tests.tools.calling import call, toolbox_of

TOOLS = """
    from dataclasses import dataclass
    from datetime import date
    from decimal import Decimal
    from threading import Event

    from handrail.tools import Context, Outcome

    @dataclass
    class Quote:
        total: Decimal
        day: date
        size: str

    def quote(price: Decimal, day: date, size: str = "m", copy: int = 2):
        return Quote(price * copy, day, size)

    def who(context: Context):
        return [context.customer.id, context.key, context.approved_by, context.now.hour, context.secret("SHOP_KEY")]

    async def later():
        return 0.1

    def huge():
        return "x" * 40_000

    def odd():
        return object()

    def act(script: list[str], context: Context):
        tries = len(context.records.folder("tries"))
        context.records.put({f"tries/{tries}": context.key})
        if script[tries] == "crash":
            raise KeyError("a customer's words")
        if script[tries] == "hang":
            Event().wait(2)
        if script[tries] != "ok":
            raise Outcome(script[tries])
"""


@pytest.fixture
def toolbox(tmp_path):
    return toolbox_of(tmp_path, "tools: {quote: {}}", tools=TOOLS)


def test_arguments_take_their_annotated_types_and_money_stays_exact(toolbox):
    result = call(toolbox, "quote", {"price": "19.99", "day": "2027-01-05", "size": Chosen({"id": "s", "label": "S"})})
    assert result.value == {"total": Decimal("39.98"), "day": date(2027, 1, 5), "size": "s"}
    assert not isinstance(result.value["size"], Chosen)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [({"price": "lots"}, "price: "), ({}, "price: Field required"), ({"price": 1, "colour": "red"}, "colour: ")],
)
def test_bad_arguments_fail_and_are_named(toolbox, arguments, named):
    result = call(toolbox, "quote", {"day": date(2027, 1, 5), **arguments})
    assert result.outcome == "failed"
    assert result.detail.startswith(f"invalid arguments: {named}")


def test_the_context_says_who_when_and_under_which_key(toolbox, monkeypatch):
    assert call(toolbox, "who").detail == "the secret SHOP_KEY is not set"
    monkeypatch.setenv("SHOP_KEY", "s3")
    assert call(toolbox, "who", approved_by="Ana").value == ["+12025550101", "key-1", "Ana", 10, "s3"]


def test_the_schema_has_the_arguments_but_not_the_context(toolbox):
    assert toolbox.schema("act")["required"] == [*toolbox.schema("act")["properties"]] == ["script"]


def test_a_tool_may_be_asynchronous(toolbox):
    assert call(toolbox, "later").value == Decimal("0.1")


@pytest.mark.parametrize(
    ("tool", "cause"), [("huge", "limit of 32 KB"), ("odd", "cannot be stored"), ("qoute", "Did you mean 'quote'?")]
)
def test_a_tool_that_cannot_be_used_fails_with_the_cause(toolbox, tool, cause):
    result = call(toolbox, tool)
    assert (result.outcome, cause in result.detail) == ("failed", True)


READ, WRITE, IDEMPOTENT = "writes: false", "writes: true", "writes: true, idempotent: true"


@pytest.mark.parametrize(
    ("declared", "script", "resumed", "outcome"),
    [
        (READ, ["crash", "ok"], False, "ok"),
        (READ, ["crash", "crash"], False, "failed"),
        (READ, ["hang"], False, "failed"),
        (READ, ["ok"], True, "ok"),
        (WRITE, ["sold_out"], False, "sold_out"),
        (WRITE, ["failed"], False, "failed"),
        (WRITE, ["crash"], False, "unknown"),
        (WRITE, ["hang"], False, "unknown"),
        (WRITE, [], True, "unknown"),
        (IDEMPOTENT, ["hang", "ok"], False, "ok"),
        (IDEMPOTENT, ["crash", "crash"], False, "unknown"),
        (IDEMPOTENT, ["crash", "failed"], False, "unknown"),
        (IDEMPOTENT, ["ok"], True, "ok"),
    ],
)
def test_only_what_is_safe_to_repeat_is_tried_again(tmp_path, declared, script, resumed, outcome):
    timeout = "0.3s" if "hang" in script else "5s"
    toolbox = toolbox_of(tmp_path, f"tools: {{act: {{{declared}, timeout: {timeout}}}}}", tools=TOOLS)
    assert call(toolbox, "act", {"script": script}, resumed=resumed).outcome == outcome
    assert [*toolbox.host.records.folder("tries").values()] == ["key-1"] * len(script)


def test_a_write_is_not_begun_when_the_turn_has_no_time_left(tmp_path):
    toolbox = toolbox_of(tmp_path, "tools: {act: {writes: true}}", tools=TOOLS)
    assert call(toolbox, "act", {"script": ["ok"]}, seconds_left=0).outcome == "failed"
    assert toolbox.host.records.folder("tries") == {}


def test_a_crash_is_reported_by_kind_and_place_without_its_message(toolbox):
    assert call(toolbox, "act", {"script": ["crash", "crash"]}).detail == "KeyError at tools.py:34"


@pytest.mark.parametrize(
    ("declared", "accepted"),
    [
        (READ, ["none", "weak", "channel", "verified"]),
        (WRITE, ["channel", "verified"]),
        ("writes: true, identity: weak", ["weak", "channel", "verified"]),
        ("identity: verified", ["verified"]),
    ],
)
def test_too_weak_an_identity_is_unverified_and_runs_nothing(tmp_path, declared, accepted):
    toolbox = toolbox_of(tmp_path, f"tools: {{act: {{{declared}}}}}", tools=TOOLS)
    for strength in ("none", "weak", "channel", "verified"):
        result = call(toolbox, "act", {"script": ["ok"] * 4}, key=strength, identity=Identity("someone", strength))
        assert result.outcome == ("ok" if strength in accepted else "unverified")
    assert [*toolbox.host.records.folder("tries").values()] == accepted


def test_an_edit_is_picked_up_and_a_broken_file_is_named(tmp_path):
    toolbox = toolbox_of(tmp_path, "", tools="def answer(:", data="ANSWER = 2")
    assert call(toolbox, "answer").detail.startswith("tools.py cannot be imported: SyntaxError")
    (tmp_path / "tools.py").write_bytes(b"\xef\xbb\xbffrom . import data\r\ndef answer():\r\n    return data.ANSWER")
    assert call(toolbox, "answer").value == 2
