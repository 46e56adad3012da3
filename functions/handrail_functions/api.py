"""What the public routes share: Powertools' routing, the size limit, and errors that name their cause."""

import json
from base64 import b64decode
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial, update_wrapper
from http import HTTPStatus
from typing import Any, TypeVar

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from aws_lambda_powertools.event_handler.exceptions import ServiceError
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2
from pydantic import BaseModel, ValidationError

from handrail.channels.errors import MalformedRequestError, ProviderError
from handrail.channels.twilio.forms import Form, is_signed
from handrail.flow.settings import Settings
from handrail.runtime.context import Runtime
from handrail.runtime.logs import logger
from handrail.store.errors import StoreError

LARGEST_BODY = 64 * 1024
Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Request:
    runtime: Runtime
    bot: str
    event: APIGatewayProxyEventV2

    @property
    def settings(self) -> Settings:
        return self.runtime.bots.settings(self.bot)

    @property
    def query(self) -> dict[str, str]:
        return self.event.query_string_parameters

    @property
    def body(self) -> bytes:
        text = self.event.body or ""
        body = b64decode(text) if self.event.is_base64_encoded else text.encode(errors="replace")
        if len(body) > LARGEST_BODY:
            raise ServiceError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the body is over {LARGEST_BODY} bytes")
        return body

    @property
    def bearer_token(self) -> str:
        scheme, _, token = self.event.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise ServiceError(HTTPStatus.UNAUTHORIZED, "send a token in the header `Authorization: Bearer`")
        return str(token.strip())

    def json(self, shape: type[Model]) -> Model:
        try:
            return shape.model_validate_json(self.body.removeprefix(b"\xef\xbb\xbf"))
        except ValidationError as error:
            causes = (f"{'.'.join(map(str, each['loc'])) or 'body'}: {each['msg']}" for each in error.errors()[:5])
            raise MalformedRequestError("; ".join(causes).replace("Value error, ", "")) from error

    def signed_form(self) -> Form:
        form, query = Form(self.body), self.event.get("rawQueryString")
        # The origin comes from configuration, because a proxy's view of it is not what Twilio signed.
        url = self.runtime.environment.public_url + self.event.raw_path + (f"?{query}" if query else "")
        if not is_signed(self.runtime.secrets, self.bot, url, form, self.event.headers):
            cause = f"the signature is missing, or is not for {url.partition('?')[0]} with this bot's auth token"
            raise ServiceError(HTTPStatus.FORBIDDEN, cause)
        return form


View = Callable[[Request], Response[str]]


class Api:
    """Routes under a bot's id. `headers` gives those that every answer carries, errors included."""

    def __init__(self, headers: Callable[[Request], Mapping[str, str]] = lambda _: {}) -> None:
        self._views: dict[tuple[str, str], View] = {}
        self._headers = headers

    def route(self, method: str, rule: str) -> Callable[[View], View]:
        return lambda view: self._views.setdefault((method, rule), view)

    def resolve(self, runtime: Runtime, event: dict[str, Any], context: Any) -> dict[str, Any]:
        # Powertools keeps the request on a class, and `handrail dev` serves many at once: each gets its own resolver.
        resolver = APIGatewayHttpResolver()
        resolver.current_event = APIGatewayProxyEventV2(event)
        for (method, rule), view in self._views.items():
            answer = partial(self._answer, view, runtime, resolver.current_event)
            resolver.route(rule, method)(update_wrapper(answer, view))
        return resolver.resolve(event, context)

    def _answer(self, view: View, runtime: Runtime, event: APIGatewayProxyEventV2, bot: str) -> Response[str]:
        if bot not in runtime.bots:
            return _refusal(HTTPStatus.NOT_FOUND, f"there is no bot called '{bot}'")
        request = Request(runtime, bot, event)
        try:
            response = view(request)
        except MalformedRequestError as error:
            response = _refusal(HTTPStatus.BAD_REQUEST, str(error))
        except (StoreError, ProviderError) as error:
            logger.error("A request could not be served", bot=bot, reason=str(error))
            response = _refusal(HTTPStatus.SERVICE_UNAVAILABLE, "the service cannot take this just now; send it again")
        except ServiceError as error:
            response = _refusal(error.status_code, str(error.msg))
        if response.status_code >= HTTPStatus.BAD_REQUEST:
            logger.warning("Refused a request", bot=bot, route=view.__name__, status=response.status_code)
        response.headers.update(self._headers(request))
        return response


def json_response(body: object, status: int = HTTPStatus.OK) -> Response[str]:
    return Response(int(status), "application/json", json.dumps(body), {"Cache-Control": "no-store"})


def xml_response(body: str) -> Response[str]:
    return Response(int(HTTPStatus.OK), "text/xml; charset=utf-8", body)


def _refusal(status: int, cause: str) -> Response[str]:
    return json_response({"statusCode": int(status), "message": cause}, status)
