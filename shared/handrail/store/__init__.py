"""DynamoDB and the queue."""
