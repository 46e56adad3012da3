"""Sends one email to the address that SES keeps for tests, which reaches nobody."""

from collections.abc import Iterator

from botocore.exceptions import BotoCoreError, ClientError

from handrail.alerts.mail import MailError, send_mail
from handrail.doctor.findings import Finding
from handrail.runtime.context import Runtime

SIMULATOR = "success@simulator.amazonses.com"


def check_mail(runtime: Runtime) -> Iterator[Finding]:
    sender = runtime.environment.mail_from
    try:
        send_mail(runtime, SIMULATOR, "handrail doctor", "A test of the sender.")
    except MailError as error:
        verify = f"Run `aws sesv2 create-email-identity --email-identity {sender}` and open the link that it mails."
        remedy = verify if error.permanent else "See the account's standing in the SES console."
        yield Finding("mail", "failed", f"nothing can be sent from {sender}: {error}", remedy)
        return
    yield Finding("mail", "ok", f"SES accepts mail from {sender}")
    if runtime.environment.is_deployed and _in_sandbox(runtime):
        remedy = "Request production access in the SES console. Until then, verify each staff address there."
        yield Finding("mail", "warning", "SES is in its sandbox, where only verified addresses get mail", remedy)


def _in_sandbox(runtime: Runtime) -> bool:
    try:
        return not runtime.aws("sesv2").get_account().get("ProductionAccessEnabled")
    except (BotoCoreError, ClientError):
        return False
