"""The checker. Where each input has one right answer, delete this folder and tokens are compared."""

import sys
from pathlib import Path


def check(given: list[str], answer: list[str], output: list[str]) -> str | None:
    """Why the output is wrong, or None if it is right. Each argument is a file's words.

    The output may be anything at all. An exception here is the judge's error, never the student's.
    """
    if not output:
        return "nothing was printed"
    if output[0] != answer[0]:
        return f"printed {output[0][:20]}, expected {answer[0]}"
    buttons = "".join(output[1:2])
    if len(output) > 2 or len(buttons) != max(0, int(answer[0])) or set(buttons) - set("AD"):
        return "the count must be followed by just that many letters A and D"
    counter = 1
    for button in buttons:
        counter = counter + 1 if button == "A" else counter * 2
    if answer[0] != "-1" and counter != int(given[0]):
        return f"{buttons} reaches {counter}, not {given[0]}"
    return None


if __name__ == "__main__":
    given, answer, feedback = map(Path, sys.argv[1:4])
    files = given.read_bytes(), answer.read_bytes(), sys.stdin.buffer.read()
    wrong = check(*(content.decode(errors="replace").split() for content in files))
    if wrong:
        (feedback / "judgemessage.txt").write_text(wrong, encoding="utf-8")
    sys.exit(43 if wrong else 42)
