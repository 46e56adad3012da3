"""The outbox, consent and receipts."""
