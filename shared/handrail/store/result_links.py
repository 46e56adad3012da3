"""The secret link by which a spreadsheet reads a bot's results."""

import hmac
import secrets
from hashlib import sha256

from pynamodb.attributes import UnicodeAttribute

from handrail.runtime.context import Runtime
from handrail.store.rows import Row
from handrail.store.table import Table


class Link(Row, discriminator="results_link"):
    """Holds only a digest of its token, so the table gives nobody the link."""

    token_digest = UnicodeAttribute()


def create_link(runtime: Runtime, bot: str) -> str:
    """Returns the token, which cannot be read again. A bot has one link, so this revokes any other."""
    token, link = secrets.token_urlsafe(32), _link(bot)
    link.token_digest = _digest(token)
    Table(runtime).put(link)
    return token


def revoke_link(runtime: Runtime, bot: str) -> None:
    Table(runtime).delete(_link(bot))


def has_link(runtime: Runtime, bot: str) -> bool:
    return _stored_link(runtime, bot) is not None


def link_opens(runtime: Runtime, bot: str, token: str) -> bool:
    link = _stored_link(runtime, bot) if bot in runtime.bots else None
    return link is not None and hmac.compare_digest(link.token_digest, _digest(token))


def _link(bot: str) -> Link:
    return Link(f"bot#{bot}", "results_link")


def _stored_link(runtime: Runtime, bot: str) -> Link | None:
    blank = _link(bot)
    return Table(runtime).get(Link, blank.pk, blank.sk)


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
