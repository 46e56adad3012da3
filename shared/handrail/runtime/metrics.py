"""The service's own CloudWatch metrics, written as log lines so that they cost no call."""

import os
from enum import StrEnum

from handrail.runtime.environment import variable

NAMESPACE = "Handrail"
DIMENSION = "stage"


class Metric(StrEnum):
    """Ten metrics are free, and the stack draws two more from its logs. Figures for each bot are in the inbox."""

    TURNS = "Turns"
    REPLY_SECONDS = "ReplySeconds"
    MODEL_CALLS = "ModelCalls"
    MODEL_FAILURES = "ModelFailures"
    TOOL_FAILURES = "ToolFailures"
    SEND_FAILURES = "SendFailures"
    HANDOFFS = "Handoffs"
    UNREACHED_STAFF = "UnreachedStaff"


def record(metric: Metric, value: float = 1) -> None:
    """Does nothing outside Lambda, where nobody would collect the line."""
    if "AWS_LAMBDA_FUNCTION_NAME" not in os.environ:
        return

    from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit

    line = EphemeralMetrics(namespace=NAMESPACE)
    line.add_dimension(DIMENSION, os.environ[variable("stage")])
    line.add_metric(metric, MetricUnit.Seconds if metric is Metric.REPLY_SECONDS else MetricUnit.Count, value)
    line.flush_metrics()
