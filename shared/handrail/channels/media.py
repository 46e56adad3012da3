"""Copies a message's attachments to the bucket, and reads its voice notes as text."""

import time
from collections.abc import Callable
from dataclasses import replace

from handrail.channels.errors import Failure, ProviderError
from handrail.channels.twilio.account import Account
from handrail.core.events import Attachment, Message
from handrail.runtime.context import Runtime
from handrail.runtime.logs import logger
from handrail.store import media
from handrail.store.errors import StoreError
from handrail.store.keys import ConversationKey, digest

LARGEST_ATTACHMENT = 16 * 1024 * 1024
SECONDS_ALLOWED = 5.0
_PAUSES = (0.2, 0.8)
# Nothing that a browser would run, such as HTML or SVG: staff open these.
KEPT_TYPES = frozenset(
    [
        *(f"image/{kind}" for kind in ("jpeg", "jpg", "png", "gif", "webp", "heic", "heif")),
        *(f"audio/{kind}" for kind in ("ogg", "mpeg", "mp3", "mp4", "aac", "amr", "3gpp", "wav", "x-wav", "webm")),
        *(f"video/{kind}" for kind in ("mp4", "3gpp", "quicktime", "webm")),
        "application/pdf",
        "text/vcard",
        "text/x-vcard",
    ]
)

Transcribe = Callable[[bytes, str], str | None]
"""From audio and its type to its words, or None."""


def take_in(runtime: Runtime, key: ConversationKey, message: Message, transcribe: Transcribe) -> Message:
    """Never raises: an attachment that cannot be copied keeps the provider's URL.

    A voice note that was understood becomes the message's text, so it is read as if it had been typed.
    """
    deadline = time.monotonic() + SECONDS_ALLOWED
    attachments, words = list(message.attachments), [message.text]
    for index, attachment in enumerate(message.attachments):
        if media.is_saved(key, attachment.location):
            continue
        content_type = attachment.content_type.partition(";")[0].strip().lower()
        try:
            content = _fetch(Account.of(runtime, key.bot), attachment.location, content_type, deadline)
            if content_type.startswith("audio/"):
                words.append(transcribe(content, content_type) or "")
            location = media.save(runtime, key, f"{digest(message.id)}-{index}", content, content_type)
            attachments[index] = Attachment(location, content_type)
        except (ProviderError, StoreError) as error:
            logger.warning(
                "An attachment was not copied", conversation_id=key.id, message_id=message.id, reason=str(error)
            )
    return replace(message, text="\n".join(filter(None, words)), attachments=tuple(attachments))


def _fetch(account: Account, location: str, content_type: str, deadline: float) -> bytes:
    from handrail.channels.twilio.downloads import download

    if content_type not in KEPT_TYPES:
        raise ProviderError(Failure.UNDELIVERABLE, "its type is not one that is kept")
    pauses = iter(_PAUSES)
    while True:
        try:
            return download(account, location, largest=LARGEST_ATTACHMENT, deadline=deadline)
        except ProviderError as error:
            if error.failure is not Failure.RETRY or (pause := next(pauses, None)) is None:
                raise
            time.sleep(pause)
