"""One judgement in the formats that CI systems and Gradescope read. Students see both."""

from xml.etree import ElementTree

import msgspec

from judge.course.gradebook.grades import number
from judge.model import Judgement, Problem
from judge.model.judgement import IN_DOUBT
from judge.pages.failures import failure_lines, summary_of
from judge.pages.reveal import Reveal, as_revealed, failed
from judge.pages.wording import VERDICTS
from judge.problem.recoding import recoded
from judge.support.messages import Message, Translator
from judge.support.text import printable

_ENGLISH = Translator("en")


def junit_xml(
    judgement: Judgement, problem: Problem, say: Translator = _ENGLISH, reveal: Reveal = "none"
) -> bytes:
    """A test case for each test."""
    judgement = as_revealed(judgement, problem, reveal, say)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name=printable(judgement.problem))
    properties = ElementTree.SubElement(suite, "properties")
    for name, value in (
        ("verdict", judgement.verdict),
        ("score", number(None if judgement.questions else judgement.score)),
    ):
        ElementTree.SubElement(properties, "property", name=name, value=value)

    def add(name: str, verdict: str | None, time_ms: float, reason: str) -> None:
        case = ElementTree.SubElement(
            suite,
            "testcase",
            name=printable(name),
            classname=suite.attrib["name"],
            time=f"{time_ms / 1000:.3f}",
        )
        if verdict is None:
            ElementTree.SubElement(case, "skipped")
        elif verdict != "AC":
            tag, message = "error" if verdict == "JE" else "failure", say(VERDICTS[verdict])
            ElementTree.SubElement(case, tag, type=verdict, message=message).text = printable(reason)

    # A program that never ran must still turn the build red.
    if judgement.verdict != "AC" and all(test.verdict != judgement.verdict for test in judgement.tests):
        add("build", judgement.verdict, 0, _paragraphs(say(judgement.message), judgement.compiler_output))
    if judgement.questions:
        add("needs attention", "JE", 0, _paragraphs(*map(say, _questions(judgement))))
    for test in judgement.tests:
        add(test.name, test.verdict, test.time_ms or 0, say(test.message) if failed(test) else "")

    for element in root, suite:
        for name, tag in ("tests", "."), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped"):
            element.set(name, str(len(suite.findall(f"testcase/{tag}"))))
        element.set("time", f"{sum(test.time_ms or 0 for test in judgement.tests) / 1000:.3f}")
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def gradescope_json(
    judgement: Judgement, problem: Problem, say: Translator = _ENGLISH, reveal: Reveal = "none"
) -> bytes:
    """An autograder's results.json, out of 100. A judge error, or a question for the teacher, has no
    score anywhere, which Gradescope takes as the autograder's failure rather than as a zero."""
    tests = {test.name: test for test in recoded(problem).problem.tests}
    judgement = as_revealed(judgement, problem, reveal, say)
    entries = []
    for result in judgement.tests:
        entry = {
            "name": say.name(result.name),
            "status": "passed" if result.verdict == "AC" else "failed",
            "output": say(VERDICTS[result.verdict]),
            "output_format": "text",
            "visibility": "visible",  # a hidden entry would hide the total too
        }
        if result.message and failed(result):
            test = summary_of(tests[result.name]) if result.name in tests else None
            entry["output"] = "\n".join([entry["output"], *failure_lines(result, test, say)])
        entries.append(entry)
    groups = [
        f"{say.name(g.name)}: {number(g.score)} / {number(g.max_score)}"
        for g in judgement.groups
        if g.score is not None and not judgement.questions
    ]
    said = VERDICTS[judgement.verdict], judgement.message, *judgement.notes, *_questions(judgement)
    summary = _paragraphs(*map(say, said), "\n".join(groups), judgement.compiler_output)
    report = {"output": summary, "output_format": "text", "stdout_visibility": "hidden", "tests": entries}
    waits = judgement.verdict == "JE" or judgement.score is None or judgement.questions
    score = {} if waits else {"score": judgement.score}
    return msgspec.json.format(msgspec.json.encode({**score, **report}, enc_hook=str)) + b"\n"


def _questions(judgement: Judgement) -> list[Message]:
    """A doubt's forms may come from a hidden test."""
    secret = {doubt.question for doubt in judgement.doubts}
    questions = dict.fromkeys(IN_DOUBT if each in secret else each for each in judgement.questions)
    return [Message("The grade waits for the teacher: {}", question) for question in questions]


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)
