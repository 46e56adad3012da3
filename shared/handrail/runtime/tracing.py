"""The one place that knows which tracer is in use.

Lambda starts each trace and botocore passes it through the queue, so only spans need X-Ray's SDK.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def span(name: str) -> Iterator[None]:
    """Times a call to another service. An invocation that is not sampled never imports the SDK."""
    if "Sampled=1" not in os.environ.get("_X_AMZN_TRACE_ID", ""):
        yield
        return

    from aws_xray_sdk.core import xray_recorder

    subsegment = xray_recorder.begin_subsegment(name, namespace="remote")
    try:
        yield
    except Exception:
        # Only the flag: an exception's text can quote a customer.
        subsegment.add_fault_flag()
        raise
    finally:
        xray_recorder.end_subsegment()
