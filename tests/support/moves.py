"""Gives a conversation moves directly, as a model might."""

from handrail.core.events import Message


def make(conversation, *moves, **details):
    return conversation.play(Message(**conversation.stamp(), moves=moves, **details))
