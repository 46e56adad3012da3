"""One page that shows whether a stage is well. It stays under the 50 metrics of a free dashboard."""

from aws_cdk import aws_cloudwatch as cloudwatch
from constructs import Construct

from handrail.runtime.metrics import Metric
from handrail_infra.aws.alarms import Alarms, own_metric
from handrail_infra.aws.api import Api
from handrail_infra.aws.functions import Functions
from handrail_infra.aws.queues import Queues
from handrail_infra.stages import Stage

_PAGE_WIDTH = 24
_COLUMNS = 3


class Dashboard(Construct):
    def __init__(
        self, scope: Construct, stage: Stage, api: Api, queues: Queues, functions: Functions, alarms: Alarms
    ) -> None:
        super().__init__(scope, "Dashboard")
        failures = (Metric.SEND_FAILURES, Metric.MODEL_FAILURES, Metric.TOOL_FAILURES, Metric.UNREACHED_STAFF)
        graphs: dict[str, list[cloudwatch.IMetric]] = {
            "Work": [own_metric(stage, metric) for metric in (Metric.TURNS, Metric.MODEL_CALLS, Metric.HANDOFFS)],
            "Seconds to reply": [
                own_metric(stage, Metric.REPLY_SECONDS, rank).with_(label=rank) for rank in ("p50", "p99")
            ],
            "Failures": [own_metric(stage, metric) for metric in failures],
            "Requests": [
                api.http.metric_count(statistic="Sum"),
                api.http.metric_client_error(statistic="Sum"),
                api.http.metric_server_error(statistic="Sum"),
            ],
            "Queue": [
                queues.events.metric_approximate_age_of_oldest_message(label="Seconds waited"),
                queues.dead_letters.metric_approximate_number_of_messages_visible(label="Dead letters"),
            ],
            "Function errors": [function.metric_errors(label=name) for name, function in functions.by_name.items()],
        }
        page = cloudwatch.Dashboard(self, "Page", dashboard_name=stage.resource_name("overview"))
        page.add_widgets(cloudwatch.AlarmStatusWidget(title="Alarms", alarms=alarms.all, width=_PAGE_WIDTH, height=3))
        page.add_widgets(
            *(
                cloudwatch.GraphWidget(title=title, left=metrics, width=_PAGE_WIDTH // _COLUMNS)
                for title, metrics in graphs.items()
            )
        )
