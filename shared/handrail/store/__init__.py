"""DynamoDB and the queue. Most modules are a few kinds of row and the operations on them.

The means       table, transaction, rows, keys, schema, errors; queue (SQS), media (S3)
A conversation  conversations, work, events, transcript, turns, dead_letters
A customer      consent, aliases, chat_sessions, missed_calls
Telling staff   alerts, alert_codes, watches
The inbox       listing, notes, reviews, insights, results, result_links
A bot           controls, usage, content, numbers, records
"""
