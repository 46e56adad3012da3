"""A Lambda function, a role and a log group for each function of the service."""

from collections.abc import Mapping
from pathlib import Path

from aws_cdk import Duration
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from handrail_infra.aws.logs import log_group
from handrail_infra.aws.waivers import waive
from handrail_infra.bundles.platform import Platform
from handrail_infra.service import FUNCTIONS
from handrail_infra.stages import Stage

_ARCHITECTURES = {"arm64": lambda_.Architecture.ARM_64, "x86_64": lambda_.Architecture.X86_64}


class Functions(Construct):
    def __init__(
        self, scope: Construct, stage: Stage, platform: Platform, bundles: Mapping[str, Path], variables: dict[str, str]
    ) -> None:
        super().__init__(scope, "Functions")
        self.by_name: dict[str, lambda_.Function] = {}
        for definition in FUNCTIONS:
            parts = Construct(self, definition.name)
            logs = log_group(parts, stage, definition.name)
            # The usual managed policy would let it write to any log group in the account.
            role = iam.Role(parts, "Role", assumed_by=iam.ServicePrincipal("lambda.amazonaws.com"))
            logs.grant_write(role)
            function = self.by_name[definition.name] = lambda_.Function(
                parts,
                "Function",
                function_name=stage.resource_name(definition.name),
                code=lambda_.Code.from_asset(str(bundles[definition.module])),
                handler=f"{definition.import_path}.handler",
                runtime=lambda_.Runtime(f"python{platform.python}", lambda_.RuntimeFamily.PYTHON),
                architecture=_ARCHITECTURES[platform.architecture],
                memory_size=definition.memory_mb,
                timeout=Duration.seconds(definition.timeout_seconds),
                environment=variables,
                role=role,
                log_group=logs,
                tracing=lambda_.Tracing.ACTIVE if definition.traced else None,
            )
            waive(function, "L1", "The stage sets the Python version, which the bundled wheels must match.")
            if definition.traced:
                waive(role, "IAM5[Resource::*]", "X-Ray's two write actions take no resource.")

    def __getitem__(self, name: str) -> lambda_.Function:
        return self.by_name[name]
