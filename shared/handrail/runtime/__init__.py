"""What a running process is given: settings, secrets, the clock, logs, metrics and traces."""
