"""Topics that one AWS service publishes to."""

from aws_cdk import Stack
from aws_cdk import aws_iam as iam
from aws_cdk import aws_sns as sns
from constructs import Construct


def topic_for(scope: Construct, service: str) -> sns.Topic:
    topic = sns.Topic(scope, "Topic", enforce_ssl=True)
    # Enforcing TLS replaces the default policy, which is what would have let the service publish.
    topic.add_to_resource_policy(
        iam.PolicyStatement(
            principals=[iam.ServicePrincipal(f"{service}.amazonaws.com")],
            actions=["sns:Publish"],
            resources=[topic.topic_arn],
            conditions={"StringEquals": {"aws:SourceAccount": Stack.of(scope).account}},
        )
    )
    return topic
