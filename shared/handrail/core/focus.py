"""Which entity "it" and "the other one" mean. Focus belongs to the conversation, not to any run."""

from dataclasses import replace

from handrail.core.moves import Refer
from handrail.core.state import Choice, Focus, State

MAX_MENTIONS = 10


def mention(state: State, entity: str, entity_id: str) -> None:
    focus = state.focus.get(entity, Focus())
    if focus.current != entity_id:
        mentioned = focus.mentioned if entity_id in focus.mentioned else (*focus.mentioned, entity_id)
        state.focus[entity] = Focus(entity_id, mentioned[-MAX_MENTIONS:], focus.listed)


def mention_all(state: State, entity: str, ids: tuple[str, ...]) -> None:
    """Several named together are all mentioned, and none is yet "it"."""
    focus = state.focus.get(entity, Focus())
    state.focus[entity] = replace(focus, mentioned=tuple(dict.fromkeys((*focus.mentioned, *ids)))[-MAX_MENTIONS:])


def retract(state: State, entity: str, entity_id: str) -> None:
    """For an id that turned out to name nothing, so that it is not later taken for "the other one"."""
    if focus := state.focus.get(entity):
        mentioned = tuple(other for other in focus.mentioned if other != entity_id)
        state.focus[entity] = Focus(None if focus.current == entity_id else focus.current, mentioned, focus.listed)


def show(state: State, entity: str, choices: tuple[Choice, ...]) -> None:
    listed = tuple(replace(choice, payload="") for choice in choices)
    state.focus[entity] = replace(state.focus.get(entity, Focus()), listed=listed)


def candidates(state: State, reference: Refer) -> tuple[str, ...]:
    """The ids that the reference could mean. Anything but exactly one calls for a question."""
    focus = state.focus.get(reference.entity, Focus())
    listed = tuple(choice.id for choice in focus.listed)
    match reference.which:
        case "it":
            return (focus.current,) if focus.current else listed or focus.mentioned
        case "other":
            others = [tuple(each for each in ids if each != focus.current) for ids in (focus.mentioned, listed)]
            return others[0] or others[1]
        case int(position):
            ids = listed or focus.mentioned
            return (ids[position],) if -len(ids) <= position < len(ids) else ()
    return ()
