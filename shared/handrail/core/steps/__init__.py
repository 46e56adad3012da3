"""What each kind of step does when a walk reaches it."""
