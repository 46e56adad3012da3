"""Tells the operator when the service itself is in trouble. Each alarm has an entry in docs/operating.md."""

from aws_cdk import Duration
from aws_cdk import aws_cloudwatch as cloudwatch
from aws_cdk import aws_logs as logs
from aws_cdk.aws_cloudwatch_actions import SnsAction
from aws_cdk.aws_sns_subscriptions import EmailSubscription, SmsSubscription
from constructs import Construct

from handrail.runtime.metrics import DIMENSION, NAMESPACE, Metric
from handrail_infra.aws.api import Api
from handrail_infra.aws.functions import Functions
from handrail_infra.aws.queues import Queues
from handrail_infra.aws.topics import topic_for
from handrail_infra.stages import Stage

# Our own error lines, and Lambda's for an exception, a timeout or a function that ran out of memory.
_FAILURES = ("ERROR", "Task timed out", "Status: timeout", "Status: error")


def own_metric(stage: Stage, metric: Metric, statistic: str = "Sum") -> cloudwatch.Metric:
    return cloudwatch.Metric(
        namespace=NAMESPACE, metric_name=metric.value, dimensions_map={DIMENSION: stage.name}, statistic=statistic
    )


class Alarms(Construct):
    """Ten alarms of one metric each, which is what the free tier holds."""

    def __init__(self, scope: Construct, stage: Stage, api: Api, queues: Queues, functions: Functions) -> None:
        super().__init__(scope, "Alarms")
        self._stage = stage
        self.all: list[cloudwatch.Alarm] = []
        self.topic = topic_for(self, "cloudwatch")
        self.topic.add_subscription(EmailSubscription(stage.settings.operator_email))
        if stage.settings.operator_phone:
            self.topic.add_subscription(SmsSubscription(stage.settings.operator_phone))

        function_logs = {name: function.log_group for name, function in functions.by_name.items()}
        errors = self._count_lines("Errors", logs.FilterPattern.any_term(*_FAILURES), function_logs)
        refused = self._count_lines(
            "Refused", logs.FilterPattern.string_value("$.status", "=", "429"), {"api": api.logs}
        )
        dead_letters = queues.dead_letters.metric_approximate_number_of_messages_visible()
        queue_age = queues.events.metric_approximate_age_of_oldest_message()
        throttles = cloudwatch.Metric(namespace="AWS/Lambda", metric_name="Throttles", statistic="Sum")
        unreached, unsent, unread = (
            own_metric(stage, metric)
            for metric in (Metric.UNREACHED_STAFF, Metric.SEND_FAILURES, Metric.MODEL_FAILURES)
        )

        self._add("dead-letters", "An event failed every try and was set aside.", dead_letters, minutes=1)
        self._add("queue-age", "A message has waited two minutes for the runner.", queue_age, at=120, minutes=1)
        self._add("errors", "A function logged an error, crashed or timed out.", errors)
        self._add("api-errors", "The API answered with a 5xx.", api.http.metric_server_error(statistic="Sum"))
        self._add("api-throttled", "A route refused requests over its rate limit.", refused)
        self._add("lambda-throttled", "Lambda refused to run a function in this account and region.", throttles)
        self._add("staff-unreached", "An alert reached none of a bot's staff.", unreached)
        self._add("sends-failing", "Replies are not reaching customers.", unsent, at=5, minutes=15)
        self._add("model-failing", "Groq is failing, so parsers alone are reading.", unread, at=10, minutes=15)
        sweeps = functions["sweeper"].metric_invocations()
        self._add("sweeper-stopped", "The sweeper has not run for five minutes.", sweeps, heartbeat=True)

    def _add(
        self,
        name: str,
        meaning: str,
        metric: cloudwatch.Metric,
        *,
        at: int = 1,
        minutes: int = 5,
        heartbeat: bool = False,
    ) -> None:
        """Fires when the metric reaches `at`, or for a heartbeat, when it falls short."""
        compare, missing = cloudwatch.ComparisonOperator, cloudwatch.TreatMissingData
        alarm = cloudwatch.Alarm(
            self,
            name,
            alarm_name=self._stage.resource_name(name),
            alarm_description=f"{meaning} See '{name}' in Handrail's docs/operating.md.",
            metric=metric.with_(period=Duration.minutes(minutes)),
            threshold=at,
            evaluation_periods=1,
            comparison_operator=compare.LESS_THAN_THRESHOLD
            if heartbeat
            else compare.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
            treat_missing_data=missing.BREACHING if heartbeat else missing.NOT_BREACHING,
        )
        alarm.add_alarm_action(SnsAction(self.topic))
        self.all.append(alarm)

    def _count_lines(
        self, name: str, pattern: logs.IFilterPattern, groups: dict[str, logs.ILogGroup]
    ) -> cloudwatch.Metric:
        """One metric fed by every group, since an alarm is billed for each metric that it reads."""
        namespace = f"{NAMESPACE}/{self._stage.name}"
        for source, group in groups.items():
            logs.MetricFilter(
                self,
                f"{name}-{source}",
                log_group=group,
                filter_pattern=pattern,
                metric_namespace=namespace,
                metric_name=name,
            )
        return cloudwatch.Metric(namespace=namespace, metric_name=name, statistic="Sum")
