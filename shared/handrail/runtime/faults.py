"""Describes an exception for the logs."""

from pathlib import Path
from traceback import extract_tb


def describe(error: BaseException) -> str:
    """Its type and where it was raised. Its own text is left out, since that can quote a customer."""
    frames = extract_tb(error.__traceback__)[::-1][:8]
    places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames)
    return f"{type(error).__name__} at {places}"
