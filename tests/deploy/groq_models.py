"""A Groq that lists its models to the right key, and is down for everything else."""

from contextlib import contextmanager

from handrail_infra.local.server import Server
from handrail_infra.local.web import json_response

MODELS = ("openai/gpt-oss-20b", "openai/gpt-oss-120b", "whisper-large-v3-turbo")


@contextmanager
def groq_offering(key, models=MODELS):
    def answer(request):
        if request.headers.get("authorization") != f"Bearer {key}":
            return json_response({"error": {"code": "invalid_api_key"}}, 401)
        if request.path == "/openai/v1/models":
            return json_response({"data": [{"id": model} for model in models]})
        return json_response({"error": {"code": "service_unavailable"}}, 503)

    server = Server()
    server.start(answer)
    try:
        yield server.url
    finally:
        server.stop()
