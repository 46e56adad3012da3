import pytest

from handrail.flow.phones import unpunctuated


@pytest.mark.parametrize("address", ["whatsapp:US.13491208655302741918", "visitor-0a1b", "+a.b-c@example.com"])
def test_only_a_number_loses_its_punctuation(address):
    assert unpunctuated(address) == address
