"""Functions and unit tests on the server."""

from tests.helpers import eventually
from tests.serve.servers import ROSTER, serving

SHOWN = "from twice import twice\n\ndef test_shown():\n    assert twice(1) == 2\n"
HIDDEN = "from twice import twice\n\ndef test_hidden():\n    assert twice(70707) == 141414\n"
MODEL = "def twice(n):\n    return 2 * n\n"
FILES = {
    "class.csv": ROSTER,
    "sum/judge.yaml": "solution: model.py\nunit_tests: [test_shown.py, test_hidden.py]\nsamples: [test_shown.py]\n",
    "sum/test_shown.py": SHOWN,
    "sum/test_hidden.py": HIDDEN,
    "whole/judge.yaml": "solution: model.py\nunit_tests: test_all.py\nsamples: [test_shown]\n",
    "whole/test_all.py": SHOWN + HIDDEN,
    "calls/judge.yaml": "solution: model.py\nhand_in: twice.py\nsamples: [one]\ncalls:\n  one: print(twice(1))\n  big: print(twice(70707))\n",
} | {f"{name}/model.py": MODEL for name in ("sum", "whole", "calls")}
NOSY = "import glob\ndef twice(n):\n    raise ValueError([open(each).read() for each in glob.glob('*.py')])\n"


def test_a_try_holds_no_secret_file(tmp_path):
    with serving(tmp_path, "-p", "whole", "-p", "calls", files=FILES) as server:
        ann = server.person("ann")

        def tried(problem, text):
            link = ann.does("a/week/try", problem=problem, language="python", on="samples", text=text).json()[
                "show"
            ]
            return eventually(lambda: "Running" not in (page := ann.read(link[1:] + "?wait=1")) and page)

        for problem in "sum", "calls":
            assert "passed the samples" in tried(problem, MODEL)
            assert "ValueError" in (page := tried(problem, NOSY)) and "70707" not in page
        assert (
            ann.form("a/week/try", problem="whole", language="python", on="samples", text=MODEL).status_code
            == 422
        )
        for problem in "sum", "whole", "calls":
            assert "70707" not in str(ann.judged(NOSY, problem=problem)) + ann.read(f"a/week/p/{problem}/")
            assert ann.judged(MODEL, name="mine.py", problem=problem)["score"] == 100
