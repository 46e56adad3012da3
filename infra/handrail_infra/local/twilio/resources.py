"""The account's things as Twilio's API spells them."""

import math
from datetime import datetime
from email.utils import format_datetime
from typing import Any

from handrail_infra.local.twilio.account import Content, Media, Message, Number

API_VERSION = "2010-04-01"
CONTENT_URL = "https://content.twilio.com/v1/Content"
NUMBER_SETTINGS = {
    "FriendlyName": "friendly_name",
    "SmsUrl": "sms_url",
    "SmsMethod": "sms_method",
    "SmsFallbackUrl": "sms_fallback_url",
    "SmsFallbackMethod": "sms_fallback_method",
    "VoiceUrl": "voice_url",
    "VoiceMethod": "voice_method",
    "VoiceFallbackUrl": "voice_fallback_url",
    "VoiceFallbackMethod": "voice_fallback_method",
    "StatusCallback": "status_callback",
    "StatusCallbackMethod": "status_callback_method",
}
_GSM_DOUBLE = set("^{}\\[]~€|\f")
_GSM = {*map(chr, range(32, 127)), *"\r\n£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà", *_GSM_DOUBLE} - {"`"}


def segments(text: str) -> int:
    if set(text) <= _GSM:
        length, alone, joined = len(text) + sum(character in _GSM_DOUBLE for character in text), 160, 153
    else:
        length, alone, joined = len(text.encode("utf-16-le")) // 2, 70, 67
    return 1 if length <= alone else math.ceil(length / joined)


def message_path(account_sid: str, message: Message) -> str:
    return f"/{API_VERSION}/Accounts/{account_sid}/Messages/{message.sid}"


def message_json(account_sid: str, message: Message) -> dict[str, Any]:
    path = message_path(account_sid, message)
    return _common(account_sid, message.sid, message.at, path) | {
        "api_version": API_VERSION,
        "body": message.body,
        "date_sent": None if message.status in ("queued", "accepted") else format_datetime(message.at),
        "direction": message.direction,
        "error_code": message.error_code,
        "error_message": None,
        "from": message.sender,
        "messaging_service_sid": message.service_sid,
        "num_media": str(len(message.media)),
        "num_segments": str(segments(message.body)),
        "price": None,
        "price_unit": "USD",
        "status": message.status,
        "subresource_uris": {"media": f"{path}/Media.json"},
        "to": message.to,
    }


def media_json(account_sid: str, message: Message, media: Media) -> dict[str, Any]:
    path = f"{message_path(account_sid, message)}/Media/{media.sid}"
    return _common(account_sid, media.sid, message.at, path) | {
        "content_type": media.content_type,
        "parent_sid": message.sid,
    }


def number_json(account_sid: str, number: Number) -> dict[str, Any]:
    path = f"/{API_VERSION}/Accounts/{account_sid}/IncomingPhoneNumbers/{number.sid}"
    unset = {name: "POST" if name.endswith("method") else None for name in NUMBER_SETTINGS.values()}
    return _common(account_sid, number.sid, number.at, path) | {
        **unset,
        "api_version": API_VERSION,
        "capabilities": {"voice": True, "sms": True, "mms": True, "fax": False},
        "phone_number": number.phone_number,
        "sms_application_sid": None,
        "status": "in-use",
        "voice_application_sid": None,
        **number.settings,
    }


def content_json(account_sid: str, content: Content) -> dict[str, Any]:
    url = f"{CONTENT_URL}/{content.sid}"
    at = content.at.strftime("%Y-%m-%dT%H:%M:%SZ")
    return {
        "account_sid": account_sid,
        "date_created": at,
        "date_updated": at,
        "friendly_name": content.friendly_name,
        "language": content.language,
        "links": {"approval_create": f"{url}/ApprovalRequests/whatsapp", "approval_fetch": f"{url}/ApprovalRequests"},
        "sid": content.sid,
        "types": content.types,
        "url": url,
        "variables": content.variables,
    }


def approval_json(content: Content) -> dict[str, Any]:
    unsubmitted = {"name": "", "category": "", "content_type": "", "status": "unsubmitted", "rejection_reason": ""}
    return {"type": "whatsapp", **(content.approval or unsubmitted)}


def _common(account_sid: str, sid: str, at: datetime, path: str) -> dict[str, Any]:
    date = format_datetime(at)
    return {"account_sid": account_sid, "sid": sid, "date_created": date, "date_updated": date, "uri": f"{path}.json"}
