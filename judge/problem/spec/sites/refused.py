"""The layouts that are recognised only so that their tests are never graded without their settings."""

import re
from collections.abc import Iterable
from pathlib import Path

from judge.problem.spec.fields import unsupported
from judge.support.files import MB, read_data
from judge.support.messages import Message

SETTINGS_FILES = {"problem.conf": "UOJ", "config.ini": "Vijos", "init.yml": "DMOJ"}

_CMS_KEY = re.compile(rb"^(?:n_input|time_limit|memory_limit|timeout|memlimit|infile|token_mode) *:", re.M)
_ADVICE = Message(
    "to grade its tests, copy them into a new folder, each X.in beside its X.out or each input1.txt beside "
    "its output1.txt. In a judge.yaml there, state time_limit and memory_limit and, where the task has them, "
    "input_file, output_file and its subtasks as groups. Add its checker, if any, rewritten for testlib "
    "as checker.cpp"
)


def refuse_other_sites(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        path, lowered = folder / name, name.lower()
        is_cms = lowered == "task.yaml" and path.is_file() and _CMS_KEY.search(read_data(path, MB))
        if site := "CMS" if is_cms else SETTINGS_FILES.get(lowered):
            raise unsupported(path, Message("{}'s settings file", site), _ADVICE)
        if lowered in ("interactor.cpp", "interactor.cc"):
            raise unsupported(path, Message("a testlib interactor"))
    for checker in (*folder.glob("check/checker*"), *folder.glob("cor/correttore*")):
        raise unsupported(checker, Message("CMS's kind of checker"), _ADVICE)
