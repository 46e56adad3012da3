"""Which secrets a bot uses, and how its operator sets one."""

from handrail.flow.settings import Settings
from handrail.flow.settings.model import Endpoint
from handrail.flow.settings.tools import secret_names
from handrail.runtime.environment import Environment

TWILIO = ("TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN")
OPTIONAL = ("TWILIO_WEBHOOK_KEY", "START_TOKEN")


def endpoints(settings: Settings) -> list[Endpoint]:
    model = settings.model
    chains = (*model.read, *model.write, *model.transcribe) if model.enabled else ()
    return list({(endpoint.base_url, endpoint.model): endpoint for endpoint in chains}.values())


def key_name(endpoint: Endpoint) -> str | None:
    return endpoint.secret or (None if endpoint.base_url else "GROQ_API_KEY")


def usual_secrets(settings: Settings) -> list[str]:
    """Twilio's, the models' keys, and those that bot.yaml names for tools."""
    keys = {name for endpoint in endpoints(settings) if (name := key_name(endpoint))}
    return [*TWILIO, *sorted((keys | secret_names(settings.tools, settings.servers)) - set(TWILIO))]


def how_to_set(environment: Environment, bot: str, *names: str) -> str:
    if environment.is_deployed:
        return f"Run `handrail secrets {bot} {' '.join(names)} --stage {environment.stage}`."
    return f"Set {' and '.join(names)} in the environment, and start `handrail dev` again."
