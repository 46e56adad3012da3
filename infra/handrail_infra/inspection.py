"""Checks of a deployed stage that can only be made from outside it, with the operator's own credentials."""

from collections.abc import Iterator

import httpx

from handrail.doctor.findings import Finding
from handrail.runtime.context import Runtime
from handrail_infra.stages import resource_name

_PATIENCE_SECONDS = 15


def inspect_stage(runtime: Runtime) -> list[Finding]:
    return [_check_api(runtime.environment.public_url), *_check_alarms(runtime)]


def _check_api(public_url: str) -> Finding:
    try:
        httpx.get(f"{public_url}/health", timeout=_PATIENCE_SECONDS).raise_for_status()
    except httpx.HTTPError as error:
        detail = f"{public_url}/health did not answer 200 ({type(error).__name__})"
        return Finding("API", "failed", detail, "Check `public_url` in stages.yaml, and whatever stands in front.")
    return Finding("API", "ok", "it answers from here")


def _check_alarms(runtime: Runtime) -> Iterator[Finding]:
    prefix, cloudwatch = resource_name(runtime.environment.stage, ""), runtime.aws("cloudwatch")
    alarms = {each["AlarmName"]: each for each in cloudwatch.describe_alarms(AlarmNamePrefix=prefix)["MetricAlarms"]}
    if f"{prefix}dead-letters" not in alarms:
        yield Finding("alarms", "failed", "they are missing", "Deploy again.")
        return
    # The prefix of a stage `prod` also fits `prod-eu`, whose alarms go to another topic.
    topics = alarms[f"{prefix}dead-letters"]["AlarmActions"]
    for name, alarm in alarms.items():
        if alarm["StateValue"] == "ALARM" and alarm["AlarmActions"] == topics:
            entry = name.removeprefix(prefix)
            yield Finding("alarms", "failed", f"{entry} is firing", f"See '{entry}' in docs/operating.md.")

    subscriptions = runtime.aws("sns").list_subscriptions_by_topic(TopicArn=topics[0])["Subscriptions"]
    if confirmed := [each["Endpoint"] for each in subscriptions if each["SubscriptionArn"].startswith("arn:")]:
        yield Finding("alarms", "ok", f"they go to {', '.join(confirmed)}")
    else:
        remedy = f"Open the link that AWS mailed to `operator_email`. If it has lapsed, subscribe to {topics[0]} again."
        yield Finding("alarms", "failed", "nobody has confirmed a subscription, so they reach nobody", remedy)
