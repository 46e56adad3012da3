"""The same functions on an emulator, on loopback. `stack` starts it all.

In place of AWS     emulator, resources, lambdas, gateway, pump (the queue's trigger), timekeeper (the schedule)
In place of Twilio  twilio/, numbers
What is served      site, behind guard: dev_routes, phone, inspection; server and web carry it
While it runs       reloader, seeding, saved
"""
