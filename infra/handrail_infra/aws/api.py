"""The HTTP API, with a throttle on each route."""

import json

from aws_cdk import Aws
from aws_cdk.aws_apigatewayv2 import CfnStage, HttpApi, HttpMethod
from aws_cdk.aws_apigatewayv2_integrations import HttpLambdaIntegration
from constructs import Construct

from handrail_infra.aws.functions import Functions
from handrail_infra.aws.logs import log_group
from handrail_infra.aws.waivers import waive
from handrail_infra.service import FUNCTIONS
from handrail_infra.stages import Stage

# The route and not the path, which can hold a token; and no address of the caller's.
_ACCESS_LOG = {
    "request": "$context.requestId",
    "route": "$context.routeKey",
    "status": "$context.status",
    "milliseconds": "$context.responseLatency",
    "error": "$context.integrationErrorMessage",
}


class Api(Construct):
    def __init__(self, scope: Construct, stage: Stage) -> None:
        super().__init__(scope, "Api")
        self.http = HttpApi(self, "Http", api_name=stage.resource_name("api"), create_default_stage=False)
        self._turns_per_second = stage.settings.turns_per_second
        self.logs = log_group(self, stage, "api")
        self.url = stage.settings.public_url or f"https://{self.http.api_id}.execute-api.{Aws.REGION}.{Aws.URL_SUFFIX}"

    def serve(self, functions: Functions) -> None:
        stage = CfnStage(
            self,
            "Stage",
            api_id=self.http.api_id,
            stage_name="$default",
            auto_deploy=True,
            access_log_settings=CfnStage.AccessLogSettingsProperty(
                destination_arn=self.logs.log_group_arn, format=json.dumps(_ACCESS_LOG)
            ),
            route_settings={
                route.key: {
                    "ThrottlingRateLimit": route.rate(self._turns_per_second),
                    "ThrottlingBurstLimit": route.burst(self._turns_per_second),
                }
                for definition in FUNCTIONS
                for route in definition.routes
            },
        )
        for definition in FUNCTIONS:
            integration = HttpLambdaIntegration(definition.name, functions[definition.name])
            for route in definition.routes:
                added = self.http.add_routes(
                    path=route.path, methods=[HttpMethod(route.method)], integration=integration
                )
                # CloudFormation refuses settings for a route that does not exist yet.
                stage.node.add_dependency(*added)
        waive(self.http, "APIG4", "Handlers check Twilio's signature, the chat token or the staff cookie themselves.")
