"""Lambda's queue trigger, locally: conversations run side by side, and each one's messages in order."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore, Thread
from typing import Any, Self

from handrail.runtime.context import Runtime
from handrail.runtime.logs import logger
from handrail_infra.local.lambdas import invoke, triggered_by
from handrail_infra.service import Trigger

_WORKERS = 32
_MOST_AT_ONCE = 10
_POLL_SECONDS = 0.25
_COUNTS = ["ApproximateNumberOfMessages", "ApproximateNumberOfMessagesNotVisible"]
_Batch = list[dict[str, Any]]


def drain(runtime: Runtime) -> None:
    """Runs the runner in this thread until the queue has nothing more to give."""
    while batches := _receive(runtime):
        for batch in batches:
            _run(runtime, batch)


class Pump:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._workers = ThreadPoolExecutor(_WORKERS, "runner")
        self._free_workers = Semaphore(_WORKERS)
        self._stirred = Event()
        self._stopping = False
        self._dispatcher = Thread(target=self._dispatch, name="pump", daemon=True)

    def __enter__(self) -> Self:
        # The emulator's long poll looks ten times a second. Hearing of each send saves that wait.
        for operation in ("SendMessage", "SendMessageBatch"):
            self._runtime.aws("sqs").meta.events.register(f"after-call.sqs.{operation}", self._stir)
        self._dispatcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Finishes what it has taken from the queue, so that nothing is left in flight."""
        self._stopping = True
        self._stir()
        self._dispatcher.join()
        self._workers.shutdown()

    def wait_until_empty(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        sqs, url = self._runtime.aws("sqs"), self._runtime.environment.queue_url
        while any(map(int, sqs.get_queue_attributes(QueueUrl=url, AttributeNames=_COUNTS)["Attributes"].values())):
            if time.monotonic() > deadline:
                return False
            time.sleep(0.03)
        return True

    def _stir(self, **_: object) -> None:
        self._stirred.set()

    def _dispatch(self) -> None:
        while not self._stopping:
            self._stirred.clear()
            try:
                batches = _receive(self._runtime)
            except Exception:
                logger.exception("The queue could not be read")
                batches = []
            for batch in batches:
                self._free_workers.acquire()
                self._workers.submit(self._work, batch)
            if not batches:
                self._stirred.wait(_POLL_SECONDS)

    def _work(self, batch: _Batch) -> None:
        try:
            _run(self._runtime, batch)
        except Exception:
            # As after a crash on Lambda, the batch comes back, and in the end the queue dead-letters it.
            logger.exception("The runner crashed")
        finally:
            self._free_workers.release()
            self._stir()


def _receive(runtime: Runtime) -> list[_Batch]:
    """A batch for each conversation."""
    received = runtime.aws("sqs").receive_message(
        QueueUrl=runtime.environment.queue_url,
        MaxNumberOfMessages=_MOST_AT_ONCE,
        MessageSystemAttributeNames=["All"],
    )
    groups: dict[str, _Batch] = defaultdict(list)
    for message in received.get("Messages", ()):
        groups[message["Attributes"]["MessageGroupId"]].append(message)
    return list(groups.values())


def _run(runtime: Runtime, batch: _Batch) -> None:
    result = invoke(triggered_by(Trigger.QUEUE), {"Records": [_record(message) for message in batch]})
    failed = {failure["itemIdentifier"] for failure in result["batchItemFailures"]}
    done = [
        {"Id": message["MessageId"], "ReceiptHandle": message["ReceiptHandle"]}
        for message in batch
        if message["MessageId"] not in failed
    ]
    if done:
        runtime.aws("sqs").delete_message_batch(QueueUrl=runtime.environment.queue_url, Entries=done)


def _record(message: dict[str, Any]) -> dict[str, Any]:
    return {
        "messageId": message["MessageId"],
        "receiptHandle": message["ReceiptHandle"],
        "body": message["Body"],
        "attributes": message["Attributes"],
        "messageAttributes": {},
        "md5OfBody": message["MD5OfBody"],
        "eventSource": "aws:sqs",
    }
