"""The pure core: state, events, moves, effects and step.

Its data      state, events, moves, effects; codec stores them, and views answers questions about a state
One step      step, on a work of its own: edits, then the event, then walking (through steps/), then reply
A message     listening, which passes each move to answers or repair
Other events  results, timers, staff
Shared rules  runs, facts, values, focus, taps, handoff, digest
"""
