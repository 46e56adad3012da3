"""What SES says became of each alert's email, by way of SNS."""

from typing import Any

from handrail.alerts.mail import read_mail_event
from handrail.alerts.receipts import record_mail_event
from handrail_functions.process import runtime


def handler(event: dict[str, Any], context: Any) -> None:
    for record in event["Records"]:
        if mail_event := read_mail_event(record["Sns"]["Message"]):
            record_mail_event(runtime(), mail_event)
