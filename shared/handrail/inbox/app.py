"""The inbox's routes. One needs a sign-in, and its form a token, unless it is listed as public."""

from collections.abc import Callable
from functools import partial, update_wrapper
from http import HTTPStatus
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2

from handrail.inbox import rendering, sign_in
from handrail.inbox.pages import actions, controls, conversation, insights, lists, preferences, reviews, spreadsheet
from handrail.inbox.web import HOME, RefusedError, Request, not_found
from handrail.runtime.context import Runtime
from handrail.runtime.logs import logger
from handrail.store.errors import StoreError

View = Callable[..., Response[str]]

STAFF_ROUTES: dict[tuple[str, str], View] = {
    ("GET", ""): lists.show,
    ("GET", "/conversations/<conversation_id>"): conversation.show,
    ("GET", "/conversations/<conversation_id>/media/<entry>/<position>"): conversation.attachment,
    ("POST", "/conversations/<conversation_id>"): actions.act,
    ("GET", "/reviews"): reviews.show,
    ("POST", "/reviews"): reviews.decide,
    ("GET", "/insights"): insights.show,
    ("GET", "/bots"): controls.show,
    ("POST", "/bots/<bot>"): controls.change,
    ("GET", "/bots/<bot>/cases.jsonl"): reviews.cases,
    ("GET", "/bots/<bot>/results.csv"): spreadsheet.results,
    ("POST", "/bots/<bot>/feed"): spreadsheet.change_feed,
    ("POST", "/language"): preferences.set_language,
    ("POST", "/sign-out"): sign_in.sign_out,
}
PUBLIC_ROUTES: dict[tuple[str, str], View] = {
    ("GET", "/callback"): sign_in.finish,
    ("GET", "/assets/<name>"): rendering.asset,
    ("GET", "/feed/<bot>/<token>.csv"): spreadsheet.feed,
}


def resolve(runtime: Runtime, event: dict[str, Any], context: Any) -> dict[str, Any]:
    # Powertools keeps the request on a class, and `handrail dev` serves many at once: each gets its own resolver.
    resolver = APIGatewayHttpResolver()
    resolver.current_event = APIGatewayProxyEventV2(event)
    request = Request(runtime, resolver.current_event)
    guarded = {route: partial(_for_staff, view) for route, view in STAFF_ROUTES.items()}
    for (method, path), view in (guarded | PUBLIC_ROUTES).items():
        resolver.route(HOME + path, method)(update_wrapper(partial(_answer, view, request), _answer))
    resolver.not_found(lambda _: _answer(partial(_for_staff, _nowhere), request))
    return resolver.resolve(event, context)


def _for_staff(view: View, request: Request, **parts: str) -> Response[str]:
    is_reading = request.event.http_method == "GET"
    if (user := sign_in.identify(request)) is None:
        if is_reading and not request.header("x-live"):
            return sign_in.begin(request)
        raise RefusedError(HTTPStatus.UNAUTHORIZED, "signed_out")
    request.user = user
    if not is_reading:
        sign_in.check_form(request)
    if not user.bots and view not in (sign_in.sign_out, preferences.set_language):
        raise RefusedError(HTTPStatus.FORBIDDEN, "no_bots", user=user.id)
    return view(request, **parts)


def _nowhere(request: Request) -> Response[str]:
    raise not_found()


def _answer(view: View, request: Request, **parts: str) -> Response[str]:
    try:
        response = view(request, **parts)
    except RefusedError as refusal:
        response = _explain(request, refusal)
    except StoreError as error:
        logger.warning("The inbox could not reach the store", reason=str(error))
        response = _explain(request, RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable"))
    response.cookies.extend(request.new_cookies)
    response.headers = _protections(request) | dict(response.headers)
    return response


def _explain(request: Request, refusal: RefusedError) -> Response[str]:
    return refusal.on(rendering.plain_page(request, "refused", reason=refusal.sentence(request.language)))


def _protections(request: Request) -> dict[str, Any]:
    policy = {
        "default-src": "'none'",
        "script-src": "'self'",
        "style-src": "'self'",
        "connect-src": "'self'",
        "img-src": f"'self' {request.media_origin}",
        "media-src": f"'self' {request.media_origin}",
        "form-action": f"'self' {request.runtime.environment.login_url}",
        "frame-ancestors": "'none'",
        "base-uri": "'none'",
    }
    return {
        "Content-Security-Policy": "; ".join(f"{name} {sources.strip()}" for name, sources in policy.items()),
        "Cache-Control": "no-store",
        "Referrer-Policy": "same-origin",
        "Strict-Transport-Security": "max-age=31536000",
        "X-Content-Type-Options": "nosniff",
    }
