"""Notebooks as Python."""

import json

import pytest

from judge.program.sources.unwrapping import needs_jupyter, unwrapped


@pytest.mark.parametrize(
    ("cell", "value", "is_altered"),
    [
        ("x = (7\n%m)", 3, False),
        ("%matplotlib inline\n!pip list\nx = (7\n%m)", 3, True),
        ("x = '''\n!a'''\nprint(x)", "\n!a", False),
        ("print('The sum:')\nx = m + 1\nx", 5, True),
    ],
)
def test_only_what_python_cannot_do_is_left_to_jupyter(cell, value, is_altered):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": cell}]}).encode()
    code, names = unwrapped("a.ipynb", notebook, {".py": None})[1].decode(), {"m": 4}
    exec(code, names)
    assert (names["x"], needs_jupyter(code)) == (value, is_altered)
