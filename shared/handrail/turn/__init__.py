"""The shell round the core: accept an event; load, read, step, commit, act.

Ways in      inbound (a text), outreach (the business), staff, staff_sms and staff_commands; all end in accept
One turn     runner drives taking, which gathers changes through stepping and advance; then commit, then acting
Its limits   traffic (messages), budget (tokens), poison (an event that keeps failing)
Its records  checks and figures, counting, results
A call       voice, voice_line, voice_staff
Besides      toolboxes joins tools to the store, and forgetting erases a customer
"""
