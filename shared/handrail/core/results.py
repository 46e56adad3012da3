"""What comes back from outside: a tool's result, or a second reading. Each names what it answers."""

from dataclasses import replace

from handrail.core import answers, runs
from handrail.core.events import RereadResult, ToolResult
from handrail.core.work import Work


def take_tool_result(work: Work, event: ToolResult) -> None:
    for run in work.state.runs:
        for key, record in run.done.items():
            if record.status == "running" and record.tool and record.id == event.call:
                is_write = record.arguments is not None
                outcome = "failed" if event.outcome == "unknown" and not is_write else event.outcome
                run.done[key] = replace(
                    record,
                    status="done",
                    id=None,
                    at=event.at,
                    outcome=outcome,
                    result=event.value,
                    detail=event.detail,
                    seals=record.seals and outcome in ("ok", "unknown"),
                )
                if run.status != "ended":
                    runs.wake(work.state, run)
                work.wants_walk = True
                return


def take_reread(work: Work, event: RereadResult) -> None:
    run = work.state.run(event.run)
    if run and run.rereading:
        run.rereading = None
        if event.answer and event.answer.field in work.flow(run).asks:
            answers.apply(work, run, event.answer)
        work.wants_walk = True
