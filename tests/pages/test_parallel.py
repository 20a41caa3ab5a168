import os

import pytest

from judge.pages.parallel import on_every_core

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.fixture(autouse=True)
def _three_cores(monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: {0, 1, 2})


def test_each_item_is_taken_and_every_core_has_a_share(tmp_path):
    on_every_core(lambda item: (tmp_path / str(item)).write_text(str(os.getpid())), range(100))
    writers = [(tmp_path / str(item)).read_text() for item in range(100)]
    assert len(set(writers)) == 3


def test_a_failure_on_another_core_is_raised_here():
    with pytest.raises(ZeroDivisionError):
        on_every_core(lambda item: 1 / (item - 1), range(100))
