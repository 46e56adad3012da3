from xml.etree import ElementTree

from handrail.flow.diagram import mermaid, svg
from handrail.flow.graph import graph_of
from handrail.flow.loader import load_bot
from tests.support.bots import SHOP, write_bot


def test_arrows_follow_branches_outcomes_and_laps():
    graph = graph_of(SHOP.flows["order_status"])
    assert {(graph.nodes[edge.source].kind, edge.label, graph.nodes[edge.target].kind) for edge in graph.edges} == {
        ("if", "yes", "run"),
        ("if", "no", "ask"),
        ("run", "", "ask"),
        ("ask", "", "call"),
        ("call", "not_found", "say"),
        ("say", "", "forget"),
        ("forget", "", "ask"),
        ("call", "", "say"),
    }


def test_an_authors_text_stays_text(tmp_path):
    bot = load_bot(write_bot(tmp_path / "bot", """flow: main\nsteps:\n- say: Press "<b>" & go"""))
    assert 'f0s0["say Press #34;#60;b#62;#34; #38; go"]' in mermaid(bot)
    assert 'say Press "<b>" & go' in ElementTree.fromstring(svg(bot.flows["main"])).itertext()


def test_only_the_current_step_is_lit():
    picture = ElementTree.fromstring(svg(SHOP.flows["return_item"], "ask reason"))
    assert [each.text for each in picture if each.text and each.get("fill") == "#fff"] == ["ask reason"]
