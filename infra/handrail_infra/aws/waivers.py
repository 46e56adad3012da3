"""Exceptions to cdk-nag's rules, each recorded on its resource with the reason."""

from typing import Any

from aws_cdk import Acknowledgment, Stack, Validations
from constructs import IConstruct


def waive(resource: IConstruct, rule: str, reason: str) -> None:
    Validations.of(resource).acknowledge(Acknowledgment(id=f"AwsSolutions-{rule}", reason=reason))


def waive_wildcard(role: IConstruct, arn: str, reason: str) -> None:
    """For one resource alone, so that any other wildcard in the role is still reported."""
    waive(role, f"IAM5[Resource::{_as_reported(Stack.of(role).resolve(arn))}]", reason)


def _as_reported(value: Any) -> str:
    match value:
        case {"Fn::Join": [separator, parts]}:
            return str(separator).join(map(_as_reported, parts))
        case {"Fn::GetAtt": [resource, attribute]}:
            return f"<{resource}.{attribute}>"
        case {"Ref": name}:
            return f"<{name}>"
    return str(value)
