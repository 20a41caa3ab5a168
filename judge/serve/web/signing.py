"""Signing in and out, and what needs no sign-in."""

import hmac

from starlette.responses import RedirectResponse, Response

from judge.serve.accounts import TEACHER, Person
from judge.serve.refusal import Refusal
from judge.serve.web.visit import Reply, Visit
from judge.support.messages import Message


def asset(visit: Visit) -> Reply:
    if (content := visit.renderer.assets.get(name := visit.value("name"))) is None:
        raise Refusal(404)
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(content, media_type=kind, headers={"cache-control": "max-age=31536000, immutable"})


def form(visit: Visit) -> Reply:
    return visit.page("sign_in.html")


def sign_in(visit: Visit) -> Reply:
    if not (person := visit.site.accounts.with_password(visit.value("id"), visit.value("password"))):
        why = Message("The id or the password is wrong. Your teacher can give you a new password.")
        raise Refusal(403, why, field="password")
    return _with_session(visit, person, visit.go(_next(visit)))


def enter(visit: Visit) -> Reply:
    if not hmac.compare_digest(visit.value("key").encode(errors="replace"), visit.site.teacher_key.encode()):
        raise Refusal(
            403, Message("This link is out of date. The server prints a new one each time it starts.")
        )
    return _with_session(visit, TEACHER, RedirectResponse(visit.link(""), 303))


def sign_out(visit: Visit) -> Reply:
    visit.site.accounts.end_session(visit.session)
    response = visit.go(visit.link("sign-in", **{"as": ""}))
    response.delete_cookie(visit.address.cookie, visit.address.base)
    return response


def language(visit: Visit) -> Reply:
    response = RedirectResponse(_next(visit) + (f"?{query}" if (query := visit.value("query")) else ""), 303)
    locale = "zh" if visit.value("locale") == "zh" else "en"
    response.set_cookie("judge-language", locale, max_age=365 * 24 * 3600, path=visit.address.base)
    return response


def _next(visit: Visit) -> str:
    """Only ever a page of this site."""
    return visit.link(*visit.value("next").lstrip("/").split("/"))


def _with_session(visit: Visit, person: Person, response: Response) -> Response:
    """The cookie ends with the browser, since a lab's machines are shared."""
    address, accounts = visit.address, visit.site.accounts
    session = (
        visit.session if visit.person and visit.person.id == person.id else accounts.begin_session(person)
    )
    response.set_cookie(address.cookie, session, path=address.base, httponly=True, secure=address.is_secure)
    return response
