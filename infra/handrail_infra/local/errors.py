"""Why the local stack cannot run."""


class StartError(Exception):
    """Its text is for the person at the terminal, and says what to do."""
