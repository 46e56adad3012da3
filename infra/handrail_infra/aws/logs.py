"""Log groups that expire, under names that the runbook can quote."""

from aws_cdk import RemovalPolicy
from aws_cdk.aws_logs import LogGroup, RetentionDays
from constructs import Construct

from handrail_infra.stages import Stage

_RETENTION = {
    "1w": RetentionDays.ONE_WEEK,
    "2w": RetentionDays.TWO_WEEKS,
    "30d": RetentionDays.ONE_MONTH,
    "90d": RetentionDays.THREE_MONTHS,
    "365d": RetentionDays.ONE_YEAR,
}


def log_group(scope: Construct, stage: Stage, name: str) -> LogGroup:
    return LogGroup(
        scope,
        "Logs",
        log_group_name=f"/handrail/{stage.name}/{name}",
        retention=_RETENTION[stage.settings.keep_logs],
        removal_policy=RemovalPolicy.DESTROY,
    )
