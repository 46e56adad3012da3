"""The URLs that Twilio calls. It signs a query as it is spelt, so values keep to characters that nothing re-encodes."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from handrail.channels.errors import MalformedRequestError

# Left to itself, Twilio retries only a failed connection.
_RETRIES = "#rc=3&rp=ct,rt,5xx"


def webhook_url(public_url: str, bot: str, route: str, query: str = "") -> str:
    retries = _RETRIES if public_url.startswith("https:") else ""
    return f"{public_url}/twilio/{bot}/{route}{'?' if query else ''}{query}{retries}"


def status_url(public_url: str, bot: str, reference: str) -> str:
    """Any receipt at this URL proves that the send went out, even if its own answer was lost."""
    return webhook_url(public_url, bot, "status", f"ref={urlsafe_b64encode(reference.encode()).decode().rstrip('=')}")


def reference_in(query: dict[str, str]) -> str | None:
    try:
        return urlsafe_b64decode(query.get("ref", "") + "==").decode() or None
    except ValueError as error:
        raise MalformedRequestError("ref is not one that this service issued") from error
