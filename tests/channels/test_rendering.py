"""How a reply looks on SMS and WhatsApp, and how it sounds on a call."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handrail.channels.addresses import canonical
from handrail.channels.sms import segments
from handrail.channels.speech import spoken, typed
from handrail.channels.splitting import length, split
from handrail.channels.twilio.content import resources
from handrail.channels.twilio.render import render, render_template
from handrail.core.effects import Reply, TemplateUse
from handrail.core.state import Choice, Line
from handrail.flow.settings import Settings

SID = "HX" + "0" * 32
SETTINGS = Settings.model_validate(
    {
        "name": "Garage",
        "languages": ["en", "es"],
        "templates": {
            "ready": {"say": {"en": "Hi {{1}}, {{ 2 }} is ready.", "es": "Hola {{1}}."}, "variables": ["a", "b"]},
            "by_hand": {"say": "Hello again.", "sid": SID},
        },
    }
)
SET_UP = {resource.name: f"{resource.label}/{resource.language}" for resource in resources(SETTINGS)}


def reply(*texts, labels=(), language="en"):
    choices = tuple(Choice(str(number), label, f"tap|{number}") for number, label in enumerate(labels))
    return Reply("r", tuple(Line(text, "test") for text in texts), language, choices)


def numbered(count):
    return [f"Option {number}" for number in range(count)]


@pytest.mark.parametrize(
    ("labels", "resource"),
    [
        pytest.param(numbered(1), "handrail_buttons_1/en", id="one"),
        pytest.param(numbered(3), "handrail_buttons_3/en", id="three"),
        pytest.param(numbered(4), "handrail_list_4/en", id="four"),
        pytest.param(numbered(10), "handrail_list_10/en", id="ten"),
        pytest.param(numbered(11), None, id="eleven"),
        pytest.param(["a" * 20, "b"], "handrail_buttons_2/en", id="the longest button"),
        pytest.param(["a" * 21, "b"], "handrail_list_2/en", id="too long for a button"),
        pytest.param(["Socks", "Socks"], "handrail_list_2/en", id="WhatsApp refuses twin buttons"),
        pytest.param(["a" * 73, "b"], None, id="too long for a list"),
        pytest.param([" ", "b"], None, id="a blank label"),
    ],
)
def test_whatsapp_options_take_the_richest_form_that_fits(labels, resource):
    [part] = render(reply("Which?", labels=labels), "whatsapp", SET_UP)
    assert (part.content and part.content.id) == resource
    assert part.text.startswith(f"Which?\n1. {labels[0]}")


@pytest.mark.parametrize(("channel", "ids"), [("sms", SET_UP), ("whatsapp", {})])
def test_without_buttons_a_turn_is_one_numbered_text(channel, ids):
    [part] = render(reply("You're booked.", "Want a reminder?", labels=["Yes", "No"]), channel, ids)
    assert (part.text, part.content) == ("You're booked.\nWant a reminder?\n1. Yes\n2. No", None)


def test_a_variable_holds_no_line_break():
    [part] = render(reply("You're booked.", "Want a\treminder?", labels=["Yes"]), "whatsapp", SET_UP)
    assert part.content.variables == ("You're booked. Want a reminder?", "Yes", "tap|0")


@pytest.mark.parametrize("lead", ["Two homes:\n- Elm\n- Oak", ("A long notice. " * 80).strip()])
def test_text_that_cannot_go_above_buttons_goes_ahead_of_them(lead):
    before, question = render(reply(lead, "Which?", labels=["Elm", "Oak"]), "whatsapp", SET_UP)
    assert (before.text, before.content, question.content.text) == (lead, None, "Which?")


def test_a_long_label_is_whole_in_its_description():
    label = "Something that is hard to describe"
    [part] = render(reply("¿Cuál?", labels=[label, "Frenos"], language="es"), "whatsapp", SET_UP)
    assert part.content.id == "handrail_list_2/es"
    assert part.content.variables[1:] == ("Something that is hard…", "tap|0", label, "Frenos", "tap|1", "O responde 2")


@pytest.mark.parametrize(
    ("use", "language", "ids", "expected"),
    [
        (TemplateUse("ready", ("Ana", "the\nvan")), "en", SET_UP, ("ready/en", ("Ana", "the van"))),
        (TemplateUse("ready", ("",)), "en", SET_UP, ("ready/en", ("-", "-"))),
        (TemplateUse("ready", ("Ana", "van")), "es", SET_UP, ("ready/es", ("Ana",))),
        (TemplateUse("by_hand"), "es", SET_UP, ("by_hand/en", ())),
        (TemplateUse("by_hand"), "en", {}, (SID, ())),
        (TemplateUse("ready", ("Ana", "van")), "en", {}, None),
        (TemplateUse("removed"), "en", SET_UP, None),
    ],
)
def test_a_templates_sid_comes_from_the_registry_or_else_the_settings(use, language, ids, expected):
    part = render_template(use, language, SETTINGS, ids)
    assert (part and (part.content.id, part.content.variables)) == expected


def test_one_curly_quote_does_not_triple_the_bill():
    text = "We’re open — “most” days… " + "x" * 125
    [part] = render(reply(text), "sms", {})
    assert part.text.startswith('We\'re open - "most" days... x')
    assert (segments(text), segments(part.text)) == (3, 1)


def test_letters_are_kept_whatever_they_cost():
    assert render(reply("Hola, María 李"), "sms", {})[0].text == "Hola, María 李"


@pytest.mark.parametrize(
    ("text", "count"),
    [("a" * 160, 1), ("a" * 161, 2), ("a" * 307, 3), ("€" * 81, 2), ("á" * 70, 1), ("á" * 71, 2), ("🎉" * 36, 2)],
)
def test_segments_are_counted_as_carriers_do(text, count):
    assert segments(text) == count


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("One two. Three four five six.", ["One two.", "Three four five six."]),
        ("Pick one\n1. Elm street 22", ["Pick one", "1. Elm street 22"]),
        ("It costs $9.50 or so today", ["It costs $9.50 or so", "today"]),
        ("a" + "🎉" * 11, ["a" + "🎉" * 9, "🎉🎉"]),
    ],
)
def test_a_long_text_is_cut_where_a_reader_would_pause(text, parts):
    assert split(text, 20) == parts


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(alphabet="ab1. \n?。🎉", max_size=120), st.integers(2, 30))
def test_cutting_loses_nothing_and_every_part_fits(text, limit):
    parts = split(text, limit)
    assert all(0 < length(part) <= limit for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "language", "speech"),
    [
        ("It is $59.99.", "en", "It is 59 dollars and 99 cents."),
        ("$1.00, $0.01 or £1,200", "en", "1 dollar, 1 cent or 1200 pounds."),
        ("Son 1.234,50 €", "es", "Son 1234 euros con 50 céntimos."),
        ("From $1.5M", "en", "From $1.5M."),
        ("Order 1001 covers 1200 feet", "en", "Order 1 0 0 1 covers 1200 feet."),
        ("Your number is R-4F2A.", "en", "Your number is R 4 F 2 A."),
        ("Ring +12025550123.", "en", "Ring 1, 2 0 2, 5 5 5, 0 1 2 3."),
        ("Ring (202) 555-0123.", "en", "Ring 2 0 2, 5 5 5, 0 1 2 3."),
        ("Mail sam.b@example.com.", "en", "Mail sam dot b at example dot com."),
        ("*Done* 🎉\x00\nAnything else?", "en", "Done. Anything else?"),
    ],
)
def test_numbers_and_money_are_spoken_properly(text, language, speech):
    assert spoken(text, language, ids={"1001"}) == speech


@pytest.mark.parametrize(
    ("speech", "text"),
    [("Order 1 0 0 1.", "Order 1001."), ("1, 0, 0, 4", "1004"), ("2 or 3", "2 or 3"), ("$1,200", "$1,200")],
)
def test_dictated_digits_become_one_number(speech, text):
    assert typed(speech) == text


@pytest.mark.parametrize(
    ("spelt", "dialled"),
    [
        ("whatsapp:+5215512345678", "whatsapp:+525512345678"),
        ("whatsapp:+541123456789", "whatsapp:+5491123456789"),
        ("+551187654321", "+5511987654321"),
        ("+551132654321", "+551132654321"),
        ("whatsapp:US.1234567890", "whatsapp:US.1234567890"),
    ],
)
def test_a_mobile_number_has_one_spelling(spelt, dialled):
    assert canonical(spelt) == canonical(dialled) == dialled


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ({"sms": {"number": "555-0100"}}, "with its country code"),
        ({"sms": {"messaging_service": SID}}, "MG and 32"),
        ({"chat": {"origins": "https://example.com/contact"}}, "with no path"),
        ({"templates": {"t": {"say": "Hi {{ name }}."}}}, "under `variables`"),
        ({"templates": {"t": {"say": "Hi {{1}}."}}}, "`variables` lists 0"),
    ],
)
def test_a_wrong_setting_says_how_to_write_it(section, cause):
    with pytest.raises(ValueError, match=cause):
        Settings.model_validate({"name": "Garage", **section})
