"""Where a bot's results go, besides the inbox."""

from handrail.flow.schema import Section
from handrail.flow.settings.tools import Url

SIGNING_SECRET = "RESULTS_SECRET"


class Results(Section):
    webhook: Url | None = None
    """Gets a POST, signed with the secret RESULTS_SECRET, when a flow ends or is handed off. ${NAME} is a secret."""
