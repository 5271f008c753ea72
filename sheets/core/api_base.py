"""Authentication and errors, which all routes share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic import BaseModel, Field

from rulesets.engine import Forbidden, Refusal
from rulesets.engine.complaints import complaint
from rulesets.engine.documents import parse_json
from sheets.base.errors import bad_request, failure, refused
from sheets.core import tokens
from sheets.core.access import caller_of


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> tokens.Caller | None:
        return tokens.bearer_of(token)


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return parse_json(request.body.removeprefix(b"\xef\xbb\xbf"))


class Api(NinjaAPI):
    @property
    def urls(self) -> tuple[list[URLResolver | URLPattern], str, str]:
        patterns, app_name, namespace = super().urls
        for pattern in patterns:
            if isinstance(pattern, URLPattern):
                pattern.callback = _explaining_wrong_methods(pattern.callback)
        return patterns, app_name, namespace


def _explaining_wrong_methods(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja answers a wrong method in plain text, and has no handler for it."""

    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code == 405:
            allowed = ", ".join(sorted(response["Allow"].split(", ")))
            response = failure(
                request, 405, _("This address takes %(allowed)s.") % {"allowed": allowed}
            )
            response["Allow"] = allowed
        return response

    return answer


# Ninja's own docs page loads scripts from another host, so only the description is served.
api = Api(title="gmtools", version="1", auth=Bearer(), parser=StrictParser(), docs_url=None)


class Problem(BaseModel):
    detail: str
    field: str | None = None
    overridable: bool | None = Field(None, description="The GM may repeat it with `override`.")


def replies(success: Any) -> dict[Any, Any]:
    return {200: success, frozenset({401, 403, 404, 409, 413, 422, 429, 503}): Problem}


def account_of(request: HttpRequest) -> int:
    if (user_id := caller_of(request).user_id) is None:
        raise Forbidden(_("A guest’s token is good for its seat alone."))
    return user_id


def request_key(request: HttpRequest) -> str:
    return request.headers.get("Idempotency-Key", "")


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, error: Refusal) -> HttpResponse:
    return refused(request, error)


@api.exception_handler(AuthenticationError)
def _no_token(request: HttpRequest, error: Exception) -> HttpResponse:
    response = failure(request, 401, _("Send a valid token as `Authorization: Bearer TOKEN`."))
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def _malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problem = error.errors[0]
    found = complaint({**problem, "loc": [part for part in problem["loc"][1:] if part != "body"]})
    return failure(request, 422, found.on_screen, field=found.path or "body")


@api.exception_handler(RequestDataTooBig)
def _too_large(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    return bad_request(request, error)


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    """Ninja wraps whatever its parser raises."""
    if isinstance(error.__cause__, Refusal):
        return refused(request, error.__cause__)
    return failure(request, error.status_code, str(error))
