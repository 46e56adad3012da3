"""The shell round the core: accept an event; load, read, step, commit, act."""
