import os
import tempfile

import pytest
from hypothesis import settings
from hypothesis.configuration import set_hypothesis_home_dir

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
_hypothesis_home = tempfile.TemporaryDirectory()
set_hypothesis_home_dir(_hypothesis_home.name)


@pytest.fixture(scope="session", autouse=True)
def _own_cache_and_languages(tmp_path_factory):
    """No test sees the user's cache, languages file or language."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.delenv("JUDGE_LANGUAGES", raising=False)
        patch.delenv("LC_ALL", raising=False)
        patch.setenv("LC_MESSAGES", "C")
        yield


@pytest.fixture(scope="session")
def grader(_own_cache_and_languages):
    from judge.grade.grader import Grader

    with Grader(jobs=1) as session:
        yield session


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"no test may be skipped in CI: {report.longrepr}"
    return report
