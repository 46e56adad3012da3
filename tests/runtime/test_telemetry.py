"""Metrics and spans."""

import json
import subprocess
import sys

import pytest

from handrail.runtime.metrics import Metric, record


def test_a_metric_is_one_log_line_with_the_stage_as_its_only_dimension(monkeypatch, capsys):
    monkeypatch.setenv("AWS_LAMBDA_FUNCTION_NAME", "runner")
    monkeypatch.setenv("HANDRAIL_STAGE", "prod")
    record(Metric.REPLY_SECONDS, 0.4)
    line = json.loads(capsys.readouterr().out)
    assert (line["stage"], line["ReplySeconds"]) == ("prod", [0.4])
    assert line["_aws"]["CloudWatchMetrics"][0]["Dimensions"] == [["stage"]]


def test_nothing_is_printed_outside_lambda(capsys):
    record(Metric.TURNS)
    assert capsys.readouterr().out == ""


@pytest.mark.slow
def test_an_unsampled_invocation_never_imports_the_tracer():
    program = "import sys\nfrom handrail.runtime.tracing import span\nwith span('twilio'): print(*sys.modules)"
    variables = {"_X_AMZN_TRACE_ID": "Root=1-5759e988-bd862e3fe1be46a994272793;Sampled=0"}
    modules = subprocess.check_output([sys.executable, "-c", program], env=variables, text=True).split()
    assert "handrail.runtime.tracing" in modules
    assert "aws_xray_sdk" not in modules
