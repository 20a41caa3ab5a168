"""The steps of any request: its host, its sender, its body, the route's function, and the reply."""

import asyncio
import base64
import hmac
import re
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from judge.serve.desk import log
from judge.serve.refusal import Refusal, not_for_this_account
from judge.serve.site import Site
from judge.serve.uploads import MAX_FILES
from judge.serve.web.address import Address
from judge.serve.web.invigilation import require_allowed
from judge.serve.web.rendering import Renderer
from judge.serve.web.routes import ROUTES, Route
from judge.serve.web.visit import Later, Visit
from judge.serve.window import now
from judge.support.errors import CannotJudge, InputError
from judge.support.files import MB
from judge.support.messages import Message

T = TypeVar("T")

_WAIT_S = 20
_REQUESTS_AT_ONCE = 40  # of one person
_HEADERS = {
    "content-security-policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; "
    "font-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}
_NOT_STORED = Message(
    "The server cannot store this, since its disk is full or failing. Nothing was saved. Tell your teacher."
)


def application(site: Site, address: Address, locale: str) -> ASGIApp:
    renderer = Renderer(locale)
    site.desk.in_slices(renderer.templates(None, "en").compile_all())
    return _Application(site, address, renderer)


class _Application:
    def __init__(self, site: Site, address: Address, renderer: Renderer) -> None:
        self._site, self._address, self._renderer = site, address, renderer
        self._routes = [(compile_path(route.path)[0], route) for route in ROUTES]
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._requests: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        base = self._address.base  # a proxy may or may not take it off
        if f"{scope['path']}/".startswith(base):
            scope["path"] = "/" + scope["path"][len(base) :]
        visit = Visit(self._site, self._address, self._renderer, Request(scope, receive))
        try:
            response = await self._reply(visit)
        except ClientDisconnect:
            return
        except Exception as error:
            response = _refused(visit, _as_refusal(error))
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        await response(scope, receive, send)

    async def _reply(self, visit: Visit) -> Response:
        request = visit.request
        if not self._address.knows(host := request.headers.get("host", "")):
            raise Refusal(
                400, Message("This server does not go by that name. Start it with that name in --url.")
            )
        route = self._route(request)
        if route.method == "POST" and not self._address.is_own_origin(
            request.headers.get("origin", f"://{host}"), host
        ):
            raise Refusal(403, Message("This form came from another site."))
        # Those who send the same cookie or password take one turn between them.
        sender = request.headers.get("authorization") or request.cookies.get(self._address.cookie)
        await self._on_desk(sender, partial(_admit, visit, route))
        async with self._counted(visit):
            if route.method == "POST":
                await _read_form(visit, route)
            turn = (visit.person.id,) if visit.person else visit.form.get("id")
            reply = await self._on_desk(turn, partial(_handle, visit, route))
            while isinstance(reply, Later):
                reply = await self._on_desk(turn, partial(reply.then, await self._done(turn, reply.work)))
        return reply

    def _route(self, request: Request) -> Route:
        if re.fullmatch("/a/[^/]+", request.scope["path"]):  # as people type it
            request.scope["path"] += "/"
        method = "GET" if request.method == "HEAD" else request.method
        for pattern, route in self._routes:
            if route.method == method and (found := pattern.match(request.scope["path"])):
                request.scope["path_params"] = found.groupdict()
                return route
        raise Refusal(404)

    async def _on_desk(self, turn: object, step: Callable[[], T]) -> T:
        """One person has one step there at a time, so that a flood of theirs holds up nobody else."""
        async with self._turns.setdefault(turn, asyncio.Lock()):
            return await asyncio.wrap_future(self._site.desk.call(step))

    async def _done(self, turn: object, work: Callable[[], T] | Future[None]) -> T | None:
        """One person has one piece of each kind of slow work under way."""
        if callable(work):
            async with self._turns.setdefault((turn, work.__qualname__), asyncio.Lock()):
                return await asyncio.to_thread(work)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.wrap_future(work), _WAIT_S)
        return None

    @asynccontextmanager
    async def _counted(self, visit: Visit) -> AsyncIterator[None]:
        name, step = (visit.person.id, 1) if visit.person else ("", 0)
        if step and self._requests[name] >= _REQUESTS_AT_ONCE:
            raise Refusal(
                429, Message("You have {} requests under way. Wait for them to end.", _REQUESTS_AT_ONCE)
            )
        self._requests[name] += step
        try:
            yield
        finally:
            self._requests[name] -= step


def _admit(visit: Visit, route: Route) -> None:
    """The API goes by the password alone, and pages by the session alone."""
    accounts, request = visit.site.accounts, visit.request
    if route.is_api:
        with suppress(ValueError):
            scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
            name, _, password = base64.b64decode(encoded).decode().partition(":")
            visit.person = accounts.with_password(name, password) if scheme.lower() == "basic" else None
    elif session := request.cookies.get(visit.address.cookie):
        visit.person, visit.session = accounts.in_session(session), session
    if route.rule == "anyone":
        return
    if not visit.person:
        raise Refusal(401, Message("Sign in first."))
    if visit.person.role not in route.roles:
        raise not_for_this_account()


def _handle(visit: Visit, route: Route) -> Response | Later:
    is_form = route.method == "POST" and route.rule != "anyone" and not route.is_api
    if is_form and not hmac.compare_digest(
        visit.form.get("token", "").encode(errors="replace"), visit.form_token.encode()
    ):
        raise Refusal(
            403, Message("This page is from an earlier sign-in. Copy what you typed, and load it again.")
        )
    if route.rule != "anyone":
        visit.site.refresh(visit.request.path_params.get("assignment", ""))
        visit.site.commit()  # a refusal must not take that back
    if route.rule != "anyone" and visit.account:
        require_allowed(visit, route.stage, route.is_api)
    return route.function(visit)


async def _read_form(visit: Visit, route: Route) -> None:
    """Work is handed in when its last byte has come."""
    request, size, most = visit.request, 0, route.most_bytes + (1 << 16)  # the form's own parts
    too_large = Refusal(413, Message("This is larger than {} MB.", route.most_bytes / MB), field="code[]")

    async def receive() -> Event:
        nonlocal size
        event = await request.receive()
        if (size := size + len(event.get("body", b""))) > most:
            raise too_large
        visit.at = now()
        return event

    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    try:
        async with Request(request.scope, receive).form(max_files=MAX_FILES, max_part_size=most) as form:
            for name, value in form.multi_items():
                if not isinstance(value, UploadFile):
                    visit.form[name] = value.replace("\r\n", "\n")
                elif value.filename:
                    visit.files.append((value.filename, await value.read()))
    except (MultiPartException, ValueError):
        raise Refusal(
            400, Message("This form cannot be read. It may hold at most {} files.", MAX_FILES)
        ) from None


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, InputError):
        return Refusal(422, error.message)
    if isinstance(error, OSError | sqlite3.OperationalError | CannotJudge):
        log.error("%s", error)
        return Refusal(507, _NOT_STORED)
    log.error("%s", error, exc_info=error)
    return Refusal(500, Message("The server failed, and nothing was changed. Tell your teacher."))


def _refused(visit: Visit, refusal: Refusal) -> Response:
    """On the event loop, so it reads no database."""
    if visit.wants_json:
        more = {"field": refusal.field, "choices": refusal.choices}
        said = {"message": visit.say(refusal.message)} | {key: value for key, value in more.items() if value}
        is_api = visit.request.scope["path"].startswith("/api/") and refusal.status == 401
        return JSONResponse(
            said,
            refusal.status,
            {"www-authenticate": 'Basic realm="judge", charset="UTF-8"'} if is_api else None,
        )
    if refusal.status == 401 and visit.request.method != "POST":
        return RedirectResponse(visit.link("sign-in", next=visit.request.scope["path"][1:]), 303)
    visit.__dict__.pop("served", None)
    return visit.page("refusal.html", refusal.status, message=refusal.message)
