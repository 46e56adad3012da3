"""Reports of what became of each email. The sender is verified outside the stack, since stages may share one."""

from aws_cdk import aws_ses as ses
from constructs import Construct

from handrail_infra.aws.topics import topic_for
from handrail_infra.stages import Stage


class Mail(Construct):
    def __init__(self, scope: Construct, stage: Stage) -> None:
        super().__init__(scope, "Mail")
        self.events = topic_for(self, "ses")
        self.configuration_set = ses.ConfigurationSet(self, "Set", configuration_set_name=stage.resource_name("mail"))
        self.configuration_set.add_event_destination(
            "Events",
            destination=ses.EventDestination.sns_topic(self.events),
            events=[
                ses.EmailSendingEvent.DELIVERY,
                ses.EmailSendingEvent.BOUNCE,
                ses.EmailSendingEvent.COMPLAINT,
                ses.EmailSendingEvent.REJECT,
            ],
        )
