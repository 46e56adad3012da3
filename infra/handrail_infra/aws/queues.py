"""The FIFO queue that wakes the runner, and its dead-letter queue."""

from aws_cdk import Duration
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from handrail_infra.service import QUEUE


class Queues(Construct):
    def __init__(self, scope: Construct) -> None:
        super().__init__(scope, "Queues")
        retention = Duration.days(QUEUE.retention_days)
        self.dead_letters = sqs.Queue(
            self,
            "DeadLetters",
            fifo=True,
            retention_period=retention,
            encryption=sqs.QueueEncryption.SQS_MANAGED,
            enforce_ssl=True,
        )
        self.events = sqs.Queue(
            self,
            "Events",
            fifo=True,
            retention_period=retention,
            encryption=sqs.QueueEncryption.SQS_MANAGED,
            enforce_ssl=True,
            # Together these lift FIFO's limit of 300 calls a second, at no cost.
            deduplication_scope=sqs.DeduplicationScope.MESSAGE_GROUP,
            fifo_throughput_limit=sqs.FifoThroughputLimit.PER_MESSAGE_GROUP_ID,
            visibility_timeout=Duration.seconds(QUEUE.visibility_seconds),
            dead_letter_queue=sqs.DeadLetterQueue(queue=self.dead_letters, max_receive_count=QUEUE.max_receives),
        )
