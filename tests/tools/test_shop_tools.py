from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from handrail.flow.loader import load_bot
from handrail.tools.toolbox import Toolbox
from handrail.turn.toolboxes import toolbox_for
from tests.conftest import FLOWS
from tests.tools.calling import call


@pytest.fixture(scope="module")
def bot():
    return load_bot(FLOWS / "shop")


@pytest.fixture
def shop(bot):
    return Toolbox(bot)


def send_back(shop, order, items, total, **options):
    arguments = {"order_id": order, "item_ids": items, "total": Decimal(total), "reason": "damaged"}
    return call(shop, "create_return", arguments, **options)


def returned(shop, order):
    return [item["id"] for item in call(shop, "find_order", {"order_id": order}).value["items"] if item["returned"]]


def test_somebody_elses_order_looks_like_one_that_does_not_exist(shop):
    theirs, nobodys = (call(shop, "find_order", {"order_id": order}) for order in ("1002", "9999"))
    assert theirs == nobodys
    assert theirs.outcome == "not_found"


def test_an_account_is_found_by_its_email_in_any_case(shop):
    assert call(shop, "find_account", {"email": "Sam@Example.com"}).value["phone"] == "+12025550102"
    assert call(shop, "find_account", {"email": "nobody@example.com"}).value == {"email": None, "phone": None}


@pytest.mark.parametrize(
    ("order", "items", "total", "approved_by", "outcome"),
    [
        ("1004", ["socks"], "10.00", None, "ok"),
        ("1001", ["shoes"], "59.99", "Manager", "ok"),
        ("1001", ["shoes"], "59.99", None, "failed"),
        ("1001", ["shoes"], "9.50", None, "failed"),
        ("1001", ["socks"], "10.00", None, "failed"),
        ("1001", [], "0", None, "failed"),
        ("1005", ["hat"], "15.00", "Manager", "not_delivered"),
        ("1002", ["belt"], "24.00", "Manager", "not_found"),
    ],
)
def test_a_return_is_checked_against_the_shops_own_data(shop, order, items, total, approved_by, outcome):
    assert send_back(shop, order, items, total, approved_by=approved_by).outcome == outcome
    assert len(shop.host.records.folder(f"returns/{order}")) == (outcome == "ok")


def test_a_repeated_call_gives_the_same_return(shop):
    assert send_back(shop, "1001", ["tshirt"], "9.50") == send_back(shop, "1001", ["tshirt"], "9.50")
    assert len(shop.host.records.folder("returns/1001")) == 1


def test_a_return_takes_all_its_items_or_none(shop):
    send_back(shop, "1001", ["tshirt"], "9.50")
    both = send_back(shop, "1001", ["shoes", "tshirt"], "69.49", key="another", approved_by="Manager")
    assert (both.outcome, returned(shop, "1001")) == ("already_returned", ["tshirt"])


def test_two_conversations_that_race_for_an_item_make_one_return(runtime):
    def attempt(key):
        return send_back(toolbox_for(runtime, "shop"), "1001", ["tshirt"], "9.50", key=key).outcome

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(attempt, ["sms", "whatsapp"])) == ["already_returned", "ok"]
    assert len(toolbox_for(runtime, "shop").host.records.folder("returns/1001")) == 1
