"""What a message asks for, read with no model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reading.listening import BUDGET_ASKED, CONFIRMING, after, heard, reading, small_bot
from tests.support.bots import LEADS, SHOP


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("check order 1001, what's in it", "start:order_status order_id=1001"),
        ("my parcel, where is it", "start:order_status"),
        ("I'm tracking a purchase", "start:order_status"),
        ("¿dónde está mi pedido?", "start:order_status"),
        ("return the t-shirt from order 1001, wrong size", "start:return_item order_id=1001 reason=wrong_size"),
        ("can I send the jacket back?", "start:return_item"),
        ("I need to retrun something", "start:return_item"),
        ("quiero devolverlo", "start:return_item"),
        ("I don't want a refund, just tell me where my order is", "start:order_status"),
        ("track or return", "clarify:order_status,return_item"),
        ("1001", "clarify:order_status,return_item order_id=1001 order_id=1001"),
        ("check out this trick", "unknown:text"),
        ("my dog ate 1001 biscuits at the park", "unknown:text"),
        ("", "unknown:empty"),
        ("🎸", "unknown:text"),
    ],
)
def test_a_flow_is_chosen_by_its_examples(text, expected):
    assert heard(after(SHOP), text) == expected


REQUESTS = {
    "person": [
        "Agent",
        "humn",
        "put me through to your manager",
        "is there someone I can talk to?",
        "quiero hablar con alguien",
    ],
    "cancel": ["cancel my return", "never mind", "forget it", "I don't want to return anything", "olvídalo"],
    "start_over": ["start over", "can we start again?", "empezar de nuevo"],
    "repeat": ["what?", "sorry, I didn't catch that", "say that again please", "no entiendo"],
    "why": ["why?", "why do you need that?", "¿por qué lo preguntas?"],
    "skip": ["skip", "I'd rather not say", "prefiero no decirlo"],
    "help": ["HELP", "what can you do"],
    "other": ["are you a real person?", "who is this?"],
    "thanks": ["thank you so much", "gracias"],
    "goodbye": ["thanks, bye"],
}


@pytest.mark.parametrize("earlier", [("return order 1001",), CONFIRMING])
@pytest.mark.parametrize(("text", "expected"), [(text, name) for name, texts in REQUESTS.items() for text in texts])
def test_requests_work_at_any_step(earlier, text, expected):
    refused = earlier == CONFIRMING and text.startswith("I don't want")
    assert heard(after(SHOP, *earlier), text) in (("confirm:no", "cancel") if refused else (expected,))


@pytest.mark.parametrize(
    "text",
    [
        "please don't cancel",
        "I need to talk to my manager",
        "it's for one person",
        "I'd start over the summer",
        "I don't want to talk to a person",
    ],
)
def test_words_that_only_look_like_a_request_are_not_one(text):
    assert not any(move.kind == "request" for move in reading(after(LEADS, *BUDGET_ASKED), text).message.moves)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what about the other one?", "refer:other"),
        ("¿y el otro?", "refer:other"),
        ("the first one", "refer:0"),
        ("where is the last order?", "start:order_status refer:-1"),
        ("check another order", "start:order_status refer:another"),
        ("return it", "start:return_item refer:it"),
        ("and 1005?", "order_id=1005"),
    ],
)
def test_references_point_at_an_entity(text, expected):
    assert heard(after(SHOP, "check 1001", "check 1004"), text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the first one", "item=tshirt"),
        ("both", "item=tshirt,shoes"),
        ("the other order", "refer:other"),
        ("the jacket from order 1004", "order_id=1004"),
        ("where is 1005?", "start:order_status order_id=1005"),
    ],
)
def test_the_open_questions_choices_come_before_references(text, expected):
    assert heard(after(SHOP, "check 1004", "return order 1001"), text) == expected


def test_a_second_return_is_a_new_one_unless_it_is_instead_of_the_first():
    waiting = after(SHOP, "return the shoes from order 1001, damaged", "yes")
    assert heard(waiting, "return the t-shirt") == "start:return_item"
    assert heard(waiting, "return the t-shirt instead") == "item=tshirt"


def test_cancel_belongs_to_a_flow_that_has_the_word(tmp_path):
    drop = "{flow: drop, examples: [cancel my visit], steps: [{confirm: 'Cancel your visit?'}]}"
    book = "{flow: book, examples: [visit], steps: [{ask: day, type: date, say: 'When?'}]}"
    bot = small_bot(tmp_path, drop, book)
    assert heard(after(bot, "a visit"), "cancel my visit") == "start:drop"
    assert heard(after(bot, "a visit"), "cancel that") == "cancel"
    assert heard(after(bot, "cancel my visit"), "yes, cancel it") == "confirm:yes"
    assert heard(after(bot, "cancel my visit"), "sí, cancélala") == "confirm:yes"
    assert heard(after(bot, "cancel my visit"), "no, don't cancel it") == "confirm:no"


@pytest.mark.parametrize(
    ("text", "fires"),
    [
        ("I'll sue you", True),
        ("my lawyers will be in touch", True),
        ("talk to my atorney", True),
        ("llamaré a mi abogado", True),
        ("I'm Sue, can you check 1001", False),
        ("the outer layer is torn", False),
        ("I demand a refund", False),
        ("no es una lesión", False),
        ("there's no injury, it just broke", False),
    ],
)
@pytest.mark.parametrize("earlier", [CONFIRMING, ("person",)])
def test_always_rules_match_whoever_owns_the_conversation(earlier, text, fires):
    assert ("trigger:" in heard(after(SHOP, *earlier), text)) == fires


@pytest.mark.parametrize(
    ("earlier", "text", "language"),
    [
        ((), "hola", "es"),
        (("hi",), "me llamo José", "es"),
        (("hi",), "Ana de la Cruz", None),
        (("hi",), "gracias", None),
        (("hi",), "en español por favor", "es"),
        (("hola",), "ok", None),
        (("hola",), "sorry, my name is Sam", "en"),
    ],
)
def test_the_language_changes_only_on_clear_evidence(earlier, text, language):
    assert reading(after(LEADS, *earlier), text).message.language == language


PIECES = [
    *("cancel", "return", "1001", "yes", "no", "the other one", "it", "first", "order", "piano", "actually", "500"),
    *(
        "budget is",
        "do you",
        "instead",
        "too",
        "hi",
        "?",
        ",",
        ".",
        "\n",
        "¿",
        "é",
        "e\u0301",
        "İ",
        "ß",
        "½",
        "👍",
        "'",
    ),
]
SCENES = [
    *(after(LEADS, *earlier) for earlier in ((), ("hi",), BUDGET_ASKED)),
    *(after(SHOP, *earlier) for earlier in (("check 1001", "check 1004"), ("return order 1001",), CONFIRMING)),
]


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.one_of(st.text(max_size=40), st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join)), st.booleans())
def test_any_text_gives_a_move_whose_evidence_is_in_it(text, early):
    for conversation in SCENES:
        moves = reading(conversation, text, early=early).message.moves
        assert moves
        assert all(move.evidence in text for move in moves if move.kind == "answer" and not move.run)
        assert not (early and any(move.kind == "confirm" for move in moves))


@pytest.mark.parametrize(
    ("text", "expected"), [("quisiera una cita", "start:book"), ("quiero cambiar la cita", "start:move")]
)
def test_wanting_tells_no_flow_from_another(tmp_path, text, expected):
    examples = {"book": "quiero cita", "move": "cambiar cita"}
    flows = (f"flow: {name}\nexamples: {example}\nsteps: [say: Ok.]" for name, example in examples.items())
    assert heard(after(small_bot(tmp_path, *flows)), text) == expected


def test_an_entitys_label_is_not_a_pattern(tmp_path):
    flow = "flow: track\nexamples: track\nsteps: [{ask: id, label: 'Job (#', entity: job, pattern: '\\d{4}', say: Id?}]"
    assert (
        heard(after(small_bot(tmp_path, flow)), "so the job from way back, 1234, big blue van") == "start:track id=1234"
    )
