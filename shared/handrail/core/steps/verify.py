"""verify: proves who a customer is by a code sent to the email address on record."""

import hmac
from dataclasses import replace
from datetime import timedelta

from handrail.core.digest import digest
from handrail.core.effects import SendCode
from handrail.core.handoff import hand_off
from handrail.core.state import Identity, Record, State
from handrail.core.steps.walk import Next, Walk
from handrail.core.work import Work
from handrail.flow.steps import Verify
from handrail.flow.values import as_text

CODES_A_DAY = 3


def verify(walk: Walk, step: Verify) -> Next:
    work, state = walk.work, walk.work.state
    email, identity = (as_text(each.evaluate(walk.scope)) for each in (step.verify, step.identity))
    # The answers are among the inputs so that an unknown address behaves exactly as a known one does.
    inputs, record = digest(email, identity, walk.inputs(walk.answers())), walk.run.done.get(step.key)
    if walk.is_settled(step) or (record and record.inputs == inputs and record.status == "done"):
        return Next.GO
    if record is None or record.inputs != inputs:
        state.codes_sent = tuple(sent for sent in state.codes_sent if work.now - sent < timedelta(days=1))
        if len(state.codes_sent) >= CODES_A_DAY:
            _give_up(work)
            return Next.STOP
        code_id = work.new_id()
        state.codes_sent += (work.now,)
        claim = {"identity": identity if email else "", "tries": step.tries}
        walk.run.done[step.key] = Record(inputs, "asked", code_id, work.now + step.valid_for, result=claim)
        if email:
            work.effects.append(SendCode(code_id, email, work.phrase("code_email", code=_code(state, code_id))))
    return walk.pose(step, "code", work.phrase("code_sent"))


def check_code(work: Work, given: str) -> bool:
    """False if no code was asked for."""
    state, asked = work.state, work.state.asked
    run = state.run(asked.run) if asked and asked.kind == "code" else None
    if not (asked and asked.step and run and (record := run.done.pop(asked.step, None)) and record.id and record.at):
        return False
    identity, tries = record.result["identity"], record.result["tries"] - 1
    if work.now > record.at:
        work.tell("code_expired")
    elif identity and hmac.compare_digest(given.encode(errors="replace"), _code(state, record.id).encode()):
        state.identity, state.asked = Identity(identity, "verified"), None
        run.done[asked.step] = Record(record.inputs)
    elif tries > 0:
        work.tell("code_wrong")
        run.done[asked.step] = replace(record, result={"identity": identity, "tries": tries})
    else:
        _give_up(work)
    return True


def _code(state: State, code_id: str) -> str:
    return f"{int.from_bytes(hmac.digest(state.secret.encode(), code_id.encode(), 'sha256')) % 10**6:06}"


def _give_up(work: Work) -> None:
    work.tell("code_failed")
    hand_off(work, "failure", "The customer could not prove who they are.")
