from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from handrail.store.records import StoredRecords
from handrail.tools.records import MemoryRecords


@pytest.fixture(params=["memory", pytest.param("stored", marks=pytest.mark.slow)])
def records(request):
    return MemoryRecords() if request.param == "memory" else StoredRecords(request.getfixturevalue("runtime"), "shop")


def test_values_come_back_as_they_were_put_and_none_deletes(records):
    records.put({"a/2": {"price": Decimal("9.50")}, "a/1": 0, "a/b/3": 3, "a": "top", "a/4": 4})
    records.put({"a/4": None})
    assert [*records.folder("a").items()] == [("1", 0), ("2", {"price": Decimal("9.50")})]
    assert (records.get("a"), records.get("a/4"), records.folder("b")) == ("top", None, {})


def test_nothing_is_written_unless_everything_is_as_expected(records):
    records.put({"stock": {"hats": 1, "belts": 2}})
    assert not records.put({"sale": 1}, expect={"sale": None, "stock": {"hats": 2}})
    assert records.get("sale") is None
    assert records.put({"sale": 1}, expect={"sale": None, "stock": {"belts": 2, "hats": 1}})


def test_one_of_several_racing_claims_wins(records):
    with ThreadPoolExecutor(6) as pool:
        won = [*pool.map(lambda who: records.put({"seat": who, f"tickets/{who}": 1}, expect={"seat": None}), "abcdef")]
    assert won.count(True) == 1
    assert [*records.folder("tickets")] == [records.get("seat")]


def test_one_bot_does_not_see_anothers_records(runtime):
    StoredRecords(runtime, "shop").put({"a/1": 1})
    assert StoredRecords(runtime, "leads").folder("a") == {}
