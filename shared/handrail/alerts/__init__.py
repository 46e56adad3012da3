"""Telling staff, and escalating when nobody acts.

Whether   plan, duties
To whom   send, routing
What      briefing, privacy and summary gather it; compose and wording write it
How       notices, mail
After it  receipts, listing
"""
