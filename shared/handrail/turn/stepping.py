"""Gives events to the core, and does at once what it asks that changes nothing outside: reads and rephrasing."""

import time
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial

from handrail.core.effects import CallTool, Effect, Reply, SendCode, Walked
from handrail.core.events import Event, Message, ToolResult
from handrail.core.views import run_in_hand
from handrail.flow.bot import Bot
from handrail.reading.masking import mask_cards
from handrail.reading.model.client import Model, model_for
from handrail.reading.reader import read
from handrail.reading.writing import rephrase, transcribe
from handrail.runtime.context import Runtime
from handrail.store.turns import Stepped
from handrail.store.usage import usage
from handrail.store.work import PendingCall, PendingCode
from handrail.turn.advance import advance
from handrail.turn.budget import TokenLedger
from handrail.turn.changes import Answered, Changes, question_in


class Stepper:
    def __init__(self, runtime: Runtime, bot: Bot, changes: Changes, deadline: float) -> None:
        self._runtime, self._bot, self._changes, self._deadline = runtime, bot, changes, deadline
        self._key = changes.head.key
        self._tokens = TokenLedger(usage(runtime, bot.id), changes.head.tokens)

    def model_since(self, received: datetime) -> Model | None:
        """Its deadline runs from the webhook."""
        run = run_in_hand(self._changes.state)
        self._tokens.enter(run.id if run else None)
        return model_for(
            self._bot,
            self._runtime.secrets,
            base_url=self._runtime.environment.groq_base_url,
            elapsed=(self._runtime.clock.now() - received).total_seconds(),
            budget=self._tokens,
        )

    def read(self, message: Message, model: Model | None) -> Message:
        if message.attachments:
            from handrail.channels.media import take_in

            message = take_in(self._runtime, self._key, message, partial(transcribe, model))
            message = replace(message, text=mask_cards(message.text))
        return read(self._bot, self._changes.state, message, model=model).message

    def step(self, event: Event, since: datetime, *, model: Model | None = None, withheld: str | None = None) -> None:
        """Steps the event, and then the result of each read that it leads to."""
        changes, events, recorded = self._changes, [event], 0
        while events:
            current = events.pop(0)
            changes.state, effects = advance(self._bot, changes.state, current)
            kept: list[Effect] = [
                rephrase(model, effect) if isinstance(effect, Reply) and not withheld else effect
                for effect in effects
                if not isinstance(effect, Walked)
            ]
            for effect in kept:
                match effect:
                    case Reply():
                        asked, reason = changes.state.asked, None if effect.by else withheld
                        is_nudge = effect.unprompted and asked is not None and asked.nudges > 0 and asked.at == event.at
                        question = question_in(changes.state)
                        changes.said.append(Answered(effect, event.id, since, question, reason, is_nudge))
                    case CallTool(writes=True):
                        changes.begun.append(PendingCall.of(self._key, effect, since))
                    case CallTool():
                        events.append(replace(self.call(effect), more=event.more))
                    case SendCode():
                        changes.begun.append(PendingCode.of(self._key, effect, since))
            calls = model.calls[recorded:] if model else []
            recorded += len(calls)
            changes.steps.append(Stepped(current, tuple(kept), tuple(map(asdict, calls))))
            self._tokens.spend(sum(call.tokens for call in calls))
        changes.head.tokens = self._tokens.stored()

    def call(self, effect: CallTool, *, resumed: bool = False) -> ToolResult:
        from handrail.turn.toolboxes import toolbox_for

        toolbox, seconds_left = toolbox_for(self._runtime, self._bot.id), self._deadline - time.monotonic()
        return toolbox.call(effect, self._runtime.clock.now(), resumed=resumed, seconds_left=seconds_left)
