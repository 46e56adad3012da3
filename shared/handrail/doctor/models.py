"""Asks each model provider, with the bot's key, whether it still offers the bot's models."""

from collections.abc import Iterator

import httpx

from handrail.doctor.findings import Finding
from handrail.doctor.secrets import endpoints, how_to_set
from handrail.runtime.context import Runtime

_PATIENCE_SECONDS = 5


def check_models(runtime: Runtime, bot: str) -> Iterator[Finding]:
    providers: dict[tuple[str, str, str | None], list[str]] = {}
    for endpoint in endpoints(runtime.bots.settings(bot)):
        url = endpoint.url(runtime.environment.groq_base_url)
        name = httpx.URL(url).host if endpoint.base_url else "Groq"
        providers.setdefault((name, url, endpoint.key_name), []).append(endpoint.model)
    for (name, url, secret), models in providers.items():
        yield _check(runtime, bot, name, url, secret, models)


def _check(runtime: Runtime, bot: str, provider: str, url: str, secret: str | None, models: list[str]) -> Finding:
    key = runtime.secrets.get(bot, secret) if secret else None
    set_key = how_to_set(runtime.environment, bot, secret) if secret else "Name its key as `secret` in bot.yaml."
    if secret and not key:
        return Finding(provider, "warning", f"{secret} is not set, so its models are not used", set_key)
    try:
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        response = httpx.get(f"{url}/models", headers=headers, timeout=_PATIENCE_SECONDS)
        if response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            return Finding(provider, "failed", f"the key was refused (HTTP {response.status_code})", set_key)
        offered = {model["id"] for model in response.raise_for_status().json()["data"]}
    except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
        return Finding(provider, "failed", f"it did not list its models ({type(error).__name__})", f"Is {url} up?")
    if gone := [model for model in models if model not in offered]:
        return Finding(provider, "failed", f"it does not offer {', '.join(gone)}", "Change `model` in bot.yaml.")
    return Finding(provider, "ok", f"it offers {', '.join(models)}")
