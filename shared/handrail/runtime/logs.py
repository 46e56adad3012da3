"""JSON logs. They carry ids, and never a message's text, a full number or a secret."""

from aws_lambda_powertools import Logger

logger = Logger(service="handrail")
