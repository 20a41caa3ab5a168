import pytest

from judge.grade.grader import Grader
from judge.sandbox.walls import fault


@pytest.fixture(scope="module", params=["landlock", "bubblewrap", "landlock+bubblewrap"])
def walls(request):
    for wall in request.param.split("+"):
        if why := fault(wall):
            pytest.skip(f"{wall}: {why}")
    return request.param.split("+")


@pytest.fixture(scope="module")
def walled_grader(walls):
    with Grader(jobs=1, walls=walls) as made:
        yield made
