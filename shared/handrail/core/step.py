"""The one function that changes a conversation. It does no I/O, and reads no clock and no random source."""

from handrail.core import edits, events, repair, reply, results, runs, staff, timers
from handrail.core.effects import Effect
from handrail.core.events import Event
from handrail.core.handoff import fail, hand_off
from handrail.core.listening import listen
from handrail.core.state import Reminder, State
from handrail.core.walking import walk_runs
from handrail.core.work import Work
from handrail.flow.bot import Bot
from handrail.flow.errors import EvaluationError


def step(bot: Bot, state: State, event: Event) -> tuple[State, list[Effect]]:
    work = Work(bot, state.copy(), event)
    if not isinstance(event, events.ToolResult | events.RereadResult):
        work.draft(began=event.at, hops=0)
    edits.reconcile(work)
    try:
        _apply(work, event)
        # A reply that was held for a message that never came still needs its question.
        if work.wants_walk or (work.state.draft.owed and not work.state.handoff):
            walk_runs(work)
        if isinstance(event, events.Message):
            repair.answer_inquiries(work, event)
    except EvaluationError as error:
        fail(work, f"A flow has a mistake in it: {error}")
    reply.send(work)
    runs.prune(work.state)
    return work.state, work.effects


def _apply(work: Work, event: Event) -> None:
    state = work.state
    match event:
        case events.Message():
            listen(work, event)
        case events.ToolResult():
            results.take_tool_result(work, event)
        case events.RereadResult():
            results.take_reread(work, event)
        case events.Tick():
            timers.tick(work)
        case events.Schedule():
            _schedule(work, event)
        case events.Unschedule():
            state.reminders = tuple(each for each in state.reminders if each.key != event.key)
        case events.ConsentChanged():
            timers.set_consent(state, opted_out=event.opted_out)
        case events.Escalate() if not state.handoff:
            if event.phrase:
                work.tell(event.phrase)
            hand_off(work, event.cause, event.reason, announce=event.phrase is not None)
        case events.TakeOver():
            staff.take_over(work, event.by)
        case events.StaffReply():
            staff.reply(work, event)
        case events.HandBack():
            staff.hand_back(work, event)
        case events.Close():
            staff.close(work)
        case events.Decide():
            staff.decide(work, event)
        case events.Correct():
            staff.correct(work, event)


def _schedule(work: Work, event: events.Schedule) -> None:
    patient = event.flow is not None and event.due is None and not event.prompted
    due = event.due or event.at
    reminder = Reminder(due, event.key, event.flow, event.fields, event.text, event.template, patient, event.prompted)
    timers.set_reminder(work, reminder)
    timers.tick(work)
