"""One request, as a route's function sees it."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from judge.model import ProblemSummary
from judge.serve.accounts import Person
from judge.serve.judging.bench import Bench
from judge.serve.notices import bulletin_for
from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.serve.site import Site
from judge.serve.web.address import Address
from judge.serve.web.rendering import Renderer
from judge.serve.window import has_opened, now
from judge.support.cache import digest
from judge.support.errors import InputError
from judge.support.messages import Message


class Later(NamedTuple):
    """A reply that needs something slow, which is done beside the desk. `then` is given its result."""

    work: Callable[[], Any] | Future[None]  # or a bell, which is waited for only so long
    then: Callable[[Any], "Reply"]


Reply = Response | Later


@dataclass
class Visit:
    site: Site
    address: Address
    renderer: Renderer
    request: Request
    person: Person | None = None
    session: str = ""
    form: dict[str, str] = field(default_factory=dict)
    files: list[tuple[str, bytes]] = field(default_factory=list)
    at: datetime = field(default_factory=now)  # when its last byte came
    _has_waited = False
    _is_ready = False

    # Who asks, and about what

    @property
    def user(self) -> Person:
        assert self.person
        return self.person

    @property
    def is_staff(self) -> bool:
        return bool(self.person and self.person.role != "student")

    @property
    def viewed_as(self) -> str:
        """The account through whose eyes the teacher is looking."""
        return (
            self.request.query_params.get("as", "") if self.person and self.person.role == "teacher" else ""
        )

    @property
    def account(self) -> str:
        """Of the student whose pages these are."""
        return self.viewed_as if self.is_staff else self.user.id

    def may_see(self, served: Served) -> bool:
        if not self.account:
            return True
        return bool(served.student_for(self.account)) and has_opened(served, self.at)

    @cached_property
    def served(self) -> Served:
        served = self.site.assignments.get(self.request.path_params["assignment"])
        if not (served and self.may_see(served)):
            raise Refusal(404)
        return served

    @property
    def bench(self) -> Bench:
        return self.site.benches[self.served.name]

    @property
    def student(self) -> str:
        """As the assignment's record knows them. Empty for staff."""
        return self.account and self.served.student_for(self.account)

    def named_student(self) -> str:
        """The one whom a page for staff is about."""
        if (student := self.value("student")) not in self.served.students:
            raise Refusal(404, Message("There is no such student."), field="student")
        return student

    def problem(self) -> ProblemSummary:
        if not (problem := self.served.problems.get(self.value("problem"))):
            raise Refusal(404, Message("There is no such problem."), field="problem")
        return problem

    def value(self, name: str) -> str:
        """From the address or the form."""
        request = self.request
        return str(request.path_params.get(name) or self.form.get(name) or request.query_params.get(name, ""))

    def whole_number(self, name: str, most: int, least: int = 0) -> int:
        text = self.value(name).strip() or "0"
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise Refusal(422, Message("Give a whole number from {} to {}.", least, most), field=name)
        return int(text)

    @contextmanager
    def beside(self, name: str) -> Iterator[None]:
        """A mistake that is found within is shown beside this field."""
        try:
            yield
        except InputError as error:
            raise Refusal(422, error.message, field=name) from None

    @property
    def form_token(self) -> str:
        return digest("form", self.session)

    # Replies

    @property
    def wants_json(self) -> bool:
        """The pages' script does, so that a refusal loses nothing that was typed."""
        is_api = self.request.scope["path"].startswith("/api/")
        return is_api or "application/json" in self.request.headers.get("accept", "")

    @property
    def locale(self) -> str:
        chosen = self.request.cookies.get("judge-language", "")
        if chosen in ("en", "zh"):
            return chosen
        served = self.__dict__.get("served") or next(iter(self.site.assignments.values()), None)
        return self.renderer.locale or (served.settings.lang if served else "en")

    def say(self, message: str) -> str:
        return self.renderer.templates(self.__dict__.get("served"), self.locale).translator(message)

    def link(self, *parts: str, **query: object) -> str:
        """To a page of the site. The last part is empty for a closing slash."""
        query = {key: value for key, value in ({"as": self.viewed_as} | query).items() if value}
        path = "/".join(quote(part, safe="", errors="replace") for part in parts)
        return self.address.base + path + (f"?{urlencode(query, errors='replace')}" if query else "")

    def here(self, *parts: str, **query: object) -> str:
        """To a page of this assignment."""
        return self.link("a", self.served.name, *(parts or ("",)), **query)

    def page(self, name: str, status: int = 200, **facts: Any) -> Response:
        served = self.__dict__.get("served")
        facts["bulletin"] = served and bulletin_for(served, self.student, self.at)
        html = self.renderer.templates(served, self.locale).render(
            name,
            visit=self,
            link=self.link,
            here=self.here,
            served=served,
            assets=self.renderer.stamp,
            **facts,
        )
        return HTMLResponse(html.encode(errors="replace"), status)

    def go(self, link: str, how: str = "go") -> Response:
        """After a form. With "show", the script puts that page's result into the page that is open."""
        return JSONResponse({how: link}) if self.wants_json else RedirectResponse(link, 303)

    def once_rung(self, topic: object, then: Callable[["Visit"], Reply]) -> Reply | None:
        """For the script, which asks with `wait` for a page as it is after its next change."""
        if "wait" not in self.request.query_params or self._has_waited:
            return None

        def again(_: object) -> Reply:
            self._has_waited, self.at = True, now()
            return then(self)

        return Later(self.site.desk.listen(topic), again)

    def once_ready(self, work_out: Callable[[str], object], then: Callable[["Visit"], Reply]) -> Reply | None:
        """For a page that needs something remembered of every student. Other requests pass in between."""
        served = self.served
        return self.once_done(
            (work_out(each) for each in list(served.students) if each in served.students), then
        )

    def once_done(self, steps: Iterator[object], then: Callable[["Visit"], Reply]) -> Reply | None:
        def take_some() -> Reply | None:
            end = time.monotonic() + 0.01
            for _ in steps:
                if time.monotonic() > end:
                    return Later(lambda: None, lambda _: take_some() or then(self))
            self._is_ready = True
            return None

        return None if self._is_ready else take_some()


def attachment(data: bytes, name: str) -> Response:
    """Never shown as a page, so a student's file runs no script in anyone's session."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return Response(data, media_type="application/octet-stream", headers={"content-disposition": disposition})
