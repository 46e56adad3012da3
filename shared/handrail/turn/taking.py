"""Works out one turn: what is waiting, in order, up to the first write that must be recorded before it runs."""

import secrets
import time
from contextlib import suppress
from dataclasses import asdict, replace

from handrail.core.events import ConsentChanged, Escalate, Event, HandBack, Message, Tick, ToolResult
from handrail.core.moves import OPT_IN, OPT_OUT
from handrail.core.state import State
from handrail.core.timers import next_due
from handrail.delivery.countries import time_zone_of
from handrail.runtime.context import Runtime
from handrail.store.consent import ConsentRecord
from handrail.store.controls import controls
from handrail.store.conversations import Conversation, Head
from handrail.store.errors import StoreError
from handrail.store.events import takes_over
from handrail.store.numbers import remember_number
from handrail.store.table import Table
from handrail.store.transaction import Transaction
from handrail.store.usage import usage
from handrail.store.work import PendingCall, PendingEvent
from handrail.turn.changes import Changes, question_in
from handrail.turn.stepping import Stepper
from handrail.turn.traffic import Traffic

MOST_EVENTS = 10
"""In one turn, so that its writes fit in a transaction."""


class Turn:
    def __init__(self, runtime: Runtime, conversation: Conversation, deadline: float) -> None:
        self._runtime, self._conversation, self._key = runtime, conversation, conversation.key
        self._halfway = (time.monotonic() + deadline) / 2
        self._controls = controls(runtime, self._key.bot)
        self.bot = replace(runtime.bots[self._key.bot], closed_until=self._controls.closed_until)
        self._is_new = conversation.head.snapshot is None
        state = conversation.state or self._begin()
        self.changes = Changes(Head(**conversation.head.attribute_values), state, state)
        self._stepper = Stepper(runtime, self.bot, self.changes, deadline)
        self._calls, self._waiting = conversation.all(PendingCall), conversation.all(PendingEvent)

    def take(self, most_events: int = MOST_EVENTS) -> bool:
        """Returns whether another turn should follow at once."""
        if self._calls:
            self._finish_call(self._calls.pop(0))
            most_events -= 1
        while self._waiting and most_events > 0 and not self._must_commit():
            self._take_event(self._waiting.pop(0))
            most_events -= 1
        if self._waiting or self._is_writing():
            return True
        if not self._timer_is_due():
            return False
        if self.changes.steps:
            return True
        now = self._runtime.clock.now()
        self._stepper.step(Tick(id=f"tick-{self.changes.head.version}", at=now), now)
        return self._is_writing() or (self.changes.state != self.changes.before and self._timer_is_due())

    def _begin(self) -> State:
        key, settings = self._key, self.bot.settings
        state = State.begin(key.channel, key.address, secret=secrets.token_urlsafe(16), language=settings.languages[0])
        state.timezone = time_zone_of(settings, key.address)
        return state

    def _is_writing(self) -> bool:
        return bool(self._calls) or any(isinstance(row, PendingCall) for row in self.changes.begun)

    def _must_commit(self) -> bool:
        return self._is_writing() or (bool(self.changes.finished) and time.monotonic() > self._halfway)

    def _timer_is_due(self) -> bool:
        due = next_due(self.bot, self.changes.state)
        return due is not None and due <= self._runtime.clock.now() and not self._controls.paused

    def _finish_call(self, row: PendingCall) -> None:
        """The result is stored by itself, so that a turn which fails to commit does not leave the write in doubt."""
        table, result = Table(self._runtime), row.result
        if result is None:
            unchanged = PendingCall.started.exists() if row.started else PendingCall.started.does_not_exist()
            # A transaction, whose token lets the SDK retry it without failing on its own first try.
            claim = Transaction()
            claim.update(row, [PendingCall.started.set(True)], PendingCall.call.exists() & unchanged)
            table.commit(claim)
            result = self._stepper.call(row.call, resumed=bool(row.started))
            with suppress(StoreError):  # the commit may yet succeed
                table.update(row, [PendingCall.result.set(result)], PendingCall.call.exists())
        self.changes.finished.append(row)
        model = self._stepper.model_since(row.since)
        self._stepper.step(self._placed(result), row.since, model=model, withheld=self._overtaken())

    def _take_event(self, row: PendingEvent) -> None:
        self.changes.finished.append(row)
        if isinstance(row.event, Message) and self._controls.blocks(self._key.address):
            return
        self._note_addresses(row)
        if isinstance(row.event, Message):
            self._take_message(row, row.event)
        else:
            self._stepper.step(self._placed(row.event), row.since, withheld=self._overtaken())

    def _take_message(self, row: PendingEvent, message: Message) -> None:
        changes = self.changes
        excess = None if row.redriven else self._count(message)
        model = None if excess else self._stepper.model_since(row.since)
        message = self._stepper.read(replace(message, early=message.early or self._is_early(message)), model)
        if not row.redriven:
            changes.said.append(replace(message, moves=()))
        if row.consent == "help":
            return  # the provider has answered it
        if row.consent:
            message = replace(message, moves=(*message.moves, OPT_OUT if row.consent == "opt_out" else OPT_IN))
        self._record_consent(message)
        if changes.state.owner == "bot" and not changes.state.opted_out and OPT_OUT not in message.moves:
            if excess:
                self._escalate(message, "limit", excess)
            elif self._controls.paused:
                self._escalate(message, "paused", "The bot is paused.", phrase="paused")
        withheld = "the customer is past a limit" if excess else self._overtaken()
        self._stepper.step(self._placed(message), row.since, model=model, withheld=withheld)

    def _note_addresses(self, row: PendingEvent) -> None:
        """Consent belongs to a pair of numbers, so it is looked up when the conversation first meets one."""
        changes, head, key, settings = self.changes, self.changes.head, self._key, self.bot.settings
        own_number = settings.whatsapp.address if key.channel == "whatsapp" else settings.sms.address
        known, is_first = head.business_address, self._is_new and not changes.steps
        head.business_address = row.business_address or known or (own_number if key.is_texted else None)
        head.reply_to = row.reply_to or head.reply_to
        if row.timezone:
            changes.state = replace(changes.state, timezone=row.timezone)
        if not key.is_texted or (head.business_address == known and not is_first):
            return
        if head.business_address:
            remember_number(self._runtime, key.bot, head.business_address)
        since = self._consent.opted_out_at()
        # An opt-out that is still waiting its turn will say so itself.
        opted_out = since is not None and since < row.since
        if opted_out != changes.state.opted_out:
            self._stepper.step(
                ConsentChanged(id=f"{row.event.id}.consent", at=row.since, opted_out=opted_out), row.since
            )

    def _count(self, message: Message) -> str | None:
        """Returns the limit that the message is past, if any."""
        head, limits = self.changes.head, self.bot.settings.limits
        head.last_inbound = max(message.at, head.last_inbound or message.at)
        is_first = head.traffic is None
        traffic = Traffic(**head.traffic or {}).after(message, question_in(self.changes.state))
        head.traffic = asdict(traffic)
        if is_first:
            used = usage(self._runtime, self._key.bot)
            used.add("conversations")
            if used.today("conversations") > limits.conversations_per_day:
                return f"The bot has reached its {limits.conversations_per_day:,} new conversations for today."
        return traffic.excess(limits)

    def _escalate(self, message: Message, cause: str, reason: str, phrase: str | None = None) -> None:
        event = Escalate(id=f"{message.id}.{cause}", at=message.at, cause=cause, reason=reason, phrase=phrase)
        self._stepper.step(event, message.at, withheld=self._overtaken())

    def _is_early(self, message: Message) -> bool:
        gate, question = self._conversation.gate, question_in(self.changes.state)
        return question is not None and (gate.question != question or message.at < gate.question_at)

    def _record_consent(self, message: Message) -> None:
        """Ahead of the commit, so that it holds for this turn's own reply."""
        opted_out = OPT_OUT in message.moves
        if self._key.channel != "chat" and (opted_out or OPT_IN in message.moves):
            self._consent.change(opted_out=opted_out, at=message.at, words=message.text)

    @property
    def _consent(self) -> ConsentRecord:
        return ConsentRecord(self._runtime, self._key, self.changes.head.business_address)

    def _placed(self, event: Event) -> Event:
        """Says whether a message that the core will see is next, so that they get one reply between them."""
        following = self._waiting[0] if self._waiting else None
        more = following is not None and isinstance(following.event, Message) and following.consent != "help"
        return replace(event, more=more and isinstance(event, Message | ToolResult | HandBack))

    def _overtaken(self) -> str | None:
        return "a person took over" if any(map(takes_over, self._waiting)) else None
