"""The English half of the leads bot in LangGraph: a node and an interrupt for each question."""

import os
from collections.abc import Callable
from itertools import pairwise
from typing import Any, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, interrupt

os.environ.update(LANGSMITH_TRACING="false", LANGSMITH_TRACING_V2="false", LANGCHAIN_TRACING_V2="false")

QUESTIONS = {
    "name": "Hi, thanks for contacting Maple Street Music!\nWhat's your name?",
    "interest": "Which lessons are you interested in, {name}?",
    "budget": "What's your monthly budget?",
    "timeframe": "When would you like to start?",
    "contact": "What's the best email address or phone number to reach you on?",
}
THANKS = "Thanks, {name}! A teacher will be in touch at {contact} to book your first lesson."


class Lead(TypedDict, total=False):
    name: str
    interest: str
    budget: str
    timeframe: str
    contact: str


def _asking(field: str) -> Callable[[Lead], dict[str, str]]:
    return lambda lead: {field: interrupt(QUESTIONS[field].format(**lead))}


class LangGraphLeads:
    def __init__(self, durability: str | None = None) -> None:
        """By default it checkpoints after each node. With "exit" it does so once a turn, which is its quickest."""
        self._durability = durability
        graph: Any = StateGraph(Lead)
        for field in QUESTIONS:
            graph.add_node(field, _asking(field))
        for node, following in pairwise((START, *QUESTIONS, END)):
            graph.add_edge(node, following)
        self._graph = graph.compile(checkpointer=InMemorySaver())

    def take_turn(self, thread: str, answer: str | None) -> str:
        """With no answer, it opens the conversation."""
        given: Any = {} if answer is None else Command(resume=answer)
        result = self._graph.invoke(given, {"configurable": {"thread_id": thread}}, durability=self._durability)
        return str(result["__interrupt__"][0].value) if "__interrupt__" in result else THANKS.format(**result)
