"""The CDK app that cdk.json runs: one stack, for the stage named by `-c stage=NAME`."""

import sys

from aws_cdk import App, Environment, Stack, Validations
from cdk_nag import AwsSolutionsChecks

from handrail.flow.errors import LoadError
from handrail_infra.aws.construct import Handrail
from handrail_infra.bundles.platform import BundleError
from handrail_infra.stages import load_stage


def main() -> None:
    app = App()
    stage = load_stage(app.node.try_get_context("stage") or sys.exit("Name a stage: cdk deploy -c stage=NAME"))
    environment = Environment(account=stage.settings.account, region=stage.settings.region)
    stack = Stack(app, f"handrail-{stage.name}", env=environment, description=f"Handrail's {stage.name} stage")
    Handrail(stack, "Handrail", stage=stage)
    Validations.of(app).add_plugins(AwsSolutionsChecks(app))
    app.synth()


if __name__ == "__main__":
    try:
        main()
    except (LoadError, BundleError) as error:
        sys.exit(str(error))
