"""What is printed, and in which language."""

import json
import os
import pty
import re
import subprocess
import sys

import click
import pytest

from judge.cli import judge as group
from judge.cli import terminal
from judge.support.errors import InputError
from judge.support.messages import Message
from tests.helpers import judge, sum_tests, write

CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.fixture(autouse=True)
def _english_afterwards():
    yield
    terminal.set_locale("en")


@pytest.mark.parametrize(
    ("environment", "said"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "通过"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "zh_CN.UTF-8"}, "通过"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "Accepted"),
        ({}, "Accepted"),
    ],
)
def test_the_locale_chooses_the_language_of_messages_and_of_nothing_else(
    monkeypatch, capsys, environment, said
):
    monkeypatch.setattr(os, "environ", environment)
    terminal.set_locale()
    terminal.say(Message("Accepted"))
    terminal.say("Accepted")
    assert capsys.readouterr().out.split() == [said, "Accepted"]


@pytest.mark.parametrize("command", group.commands)
def test_help_in_chinese(capsys, command):
    group.main([command, "--help", "--lang", "zh"], "judge", standalone_mode=False)
    text = capsys.readouterr().out.partition("示例")[0]
    assert CHINESE.search(text)
    assert re.findall(r"\b(?:[Tt]he|of)\b.*", text) == []


def test_a_run_in_chinese_and_its_json_in_english(tmp_path):
    write(tmp_path, {"a.py": "print(-1)"})
    judge("gen", "magicboard", "--out", "t", "--count", "1", "--solvable", cwd=tmp_path)
    chinese = {"cwd": tmp_path, "env": {"LC_MESSAGES": "zh_CN.UTF-8"}}
    said = judge("run", "t", "a.py", **chinese).stdout
    assert ("第 1 个询问：输出了 -1" in said, "«-1»" in said, re.search("[a-z]{2} [a-z]{2}", said)) == (
        True,
        True,
        None,
    )
    assert json.loads(judge("run", "t", "a.py", "--json", **chinese).stdout)["tests"][0]["message"].isascii()
    assert not CHINESE.search(judge("run", "t", "a.py", "--lang", "en", **chinese).stdout)
    assert CHINESE.search(judge("gen", "magicboard", "--depth", "x", "--lang", "zh").stderr)


@pytest.mark.parametrize("command", group.commands)
def test_an_option_given_twice_is_refused_unless_it_takes_several_values(command):
    options = [each for each in group.commands[command].params if isinstance(each, click.Option)]
    for option in options:
        words = [[name] if option.is_flag else [name, "en"] for name in option.opts + option.secondary_opts]
        if option.multiple:
            assert group.main([command, "-h", *words[0], *words[0]], standalone_mode=False) == 0
        else:
            with pytest.raises(InputError, match=f"{option.opts[0]} .*is given twice"):
                group.main([command, *words[0], *words[-1]], standalone_mode=False)
    with pytest.raises(InputError, match="--lang is given twice"):
        group.main(["--lang", "en", command, "--lang=zh"], standalone_mode=False)


def test_columns_hold_any_text_whole():
    long = "[bold]:smile: " * 40 + "end"
    assert terminal.columns([["魔板", "1", long], ["e\u0301", "10", ""]], right=[1]) == [
        f"魔板   1  {long}",
        "e\u0301     10",
    ]


def test_weights_that_are_all_zero_are_refused(tmp_path):
    write(sum_tests(tmp_path / "sum").parent, {"class/a.py": "print(2)"})
    done = judge("grade", "class", "-p", "sum", "--weight", "sum=0", cwd=tmp_path)
    assert (done.returncode, "weight 0" in done.stderr) == (2, True)


def test_slow_work_shows_its_progress_on_a_terminal():
    code = (
        "from judge.cli.terminal import *\nwith progress(Message('Grading')) as update: update(3, 7); input()"
    )
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stderr=theirs, env=env
    ) as child:
        os.close(theirs)
        seen = b""
        while b"3/7" not in seen:
            seen += os.read(ours, 4096)
        child.communicate(b"\n")
    os.close(ours)
    assert (child.returncode, b"Grading" in seen) == (0, True)
