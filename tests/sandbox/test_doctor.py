"""What `judge doctor` says of the sandbox, where all of it works and where it does not."""

import os

import pytest

from judge.grade.doctor import try_walls
from judge.sandbox import Box, seccomp
from judge.support.errors import CannotJudge
from judge.support.messages import Message


def works():
    return {finding.name: finding.works for finding in try_walls()}


def test_it_notices_a_launcher_that_cannot_listen(monkeypatch):
    assert works()["refusals"]
    made = seccomp.filters
    monkeypatch.setattr(seccomp, "filters", lambda profile: made(profile) | {"listening_filter": None})
    assert not works()["refusals"]


def test_it_notices_walls_that_hide_nothing(monkeypatch):
    monkeypatch.setattr("judge.sandbox.sandbox.Box", lambda view, walls: Box(view, frozenset()))
    assert works() == {"landlock": False, "bubblewrap": False, "sandbox": False}


@pytest.mark.parametrize(("docker", "advice"), [(True, "systempaths=unconfined"), (False, "virtual machine")])
def test_without_a_wall_it_says_what_to_do(monkeypatch, docker, advice):
    monkeypatch.setattr("judge.sandbox.sandbox.fault", lambda wall: Message("absent"))
    monkeypatch.setattr(os.path, "exists", lambda path: docker)
    with pytest.raises(CannotJudge, match=advice):
        try_walls()
