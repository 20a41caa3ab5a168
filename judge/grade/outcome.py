"""From the facts of a run to a verdict. Pure."""

import re
import signal

from msgspec.structs import replace

from judge.model import Limits, RunResult, Verdict
from judge.program.languages import Language
from judge.program.languages.row import said
from judge.support.messages import Message, joined

FOLDER_MB, FOLDER_FILES = 64, 1000  # what a program that may write can add to its folder
_LONGEST_CAUSE = 300
_LINES_AT_EACH_END = 60
_SIGNALS = {
    "SIGSEGV": Message(
        "invalid memory access (segmentation fault), such as an index out of range or a null pointer"
    ),
    "SIGBUS": Message("invalid memory access (bus error)"),
    "SIGFPE": Message("arithmetic error (SIGFPE), such as an integer division by zero"),
    "SIGABRT": Message("the program aborted (SIGABRT)"),
    "SIGILL": Message("illegal instruction (SIGILL)"),
    "SIGSYS": Message("a system call from another architecture (SIGSYS)"),
}
# Nothing for a "command", which is nearly always a harmless system("pause"); a row's hints name the others.
_RULES = {
    "process": Message(
        "it tried to start another process, which the judge does not allow (threads are fine)"
    ),
    "file": Message("it tried to create, change or delete a file, which the judge does not allow"),
    "elsewhere": Message(
        "it tried to make a link, or to write outside its own folder, which the judge does not allow"
    ),
    "change": Message(
        "it opened a given file for writing too; the judge lets it read that file, but not change it"
    ),
    "sharing": Message("it asked for memory to share between processes, which the judge does not allow"),
    "network": Message("it tried to use the network, which the judge does not allow"),
}


def failure(
    result: RunResult, limits: Limits, language: Language, output_bytes: int
) -> tuple[Verdict, Message] | None:
    """The verdict and its reason, or None if the run ended well and its output should be checked."""
    failed = _limit_passed(result, limits, output_bytes)
    if not failed and result.exit_code:
        failed = _crash(result, limits, language)
    return failed


def thread_failure(result: RunResult, limits: Limits, language: Language) -> tuple[Verdict, Message] | None:
    """For a rejected output. In some runtimes, a thread can die and the program still exit with 0."""
    died = language.thread_crash and re.search(language.thread_crash, last_words(result.stderr), re.MULTILINE)
    return _crash(result, limits, language) if died else None


def has_crashed(result: RunResult, language: Language) -> bool:
    """As against choosing to end with an exit code other than 0."""
    signs = [language.uncaught] if language.uncaught else [each.stderr for each in language.crashes]
    stderr = last_words(result.stderr)
    return result.exit_code < 0 or any(
        sign and re.search(sign, stderr, re.M) for sign in (*signs, language.out_of_memory)
    )


def with_any_exit_code(result: RunResult, language: Language) -> RunResult:
    """As if a program that chose its exit code had chosen 0."""
    return replace(result, exit_code=0) if result.exit_code and not has_crashed(result, language) else result


def broken_rules(result: RunResult) -> Message:
    """What the sandbox refused, for a run that failed or whose output was rejected."""
    return joined(_RULES[refusal] for refusal in result.refused if refusal in _RULES)


def _limit_passed(result: RunResult, limits: Limits, output_bytes: int) -> tuple[Verdict, Message] | None:
    if result.stopped_by == "threads":
        return "RE", Message("it started too many threads")
    if result.stopped_by == "memory" or result.memory_kb > limits.memory_mb * 1024:
        return "MLE", Message("it used more than {} MB of memory", limits.memory_mb)
    if result.stopped_by == "output" or output_bytes > limits.output_mb * (1 << 20):
        return "OLE", Message("it printed more than {} MB", limits.output_mb)
    if result.stopped_by == "files":
        return "OLE", Message("it kept more than {} MB or {} files in its folder", FOLDER_MB, FOLDER_FILES)
    if result.stopped_by == "cpu" or result.cpu_s > limits.time_s:
        return "TLE", Message("it used more than {} s of CPU time", limits.time_s)
    if result.stopped_by == "wall":
        own_s = round(result.cpu_s + result.asleep_s, 1)
        return "TLE", Message("it was still sleeping or waiting at the wall-clock limit, after {} s", own_s)
    return None


def _crash(result: RunResult, limits: Limits, language: Language) -> tuple[Verdict, Message]:
    stderr = last_words(result.stderr)
    if language.out_of_memory and re.search(language.out_of_memory, stderr, re.MULTILINE):
        return "MLE", Message("it ran out of memory; the limit is {} MB", limits.memory_mb)
    return "RE", _crash_cause(result.exit_code, stderr, language)


def last_words(stderr: bytes) -> str:
    """Few and short lines, so that no pattern can be made to take long."""
    lines = [line[:_LONGEST_CAUSE] for line in stderr.decode(errors="replace").split("\n")]
    return "\n".join(lines[:_LINES_AT_EACH_END] + lines[_LINES_AT_EACH_END:][-_LINES_AT_EACH_END:])


def _crash_cause(exit_code: int, stderr: str, language: Language) -> Message:
    for crash in language.crashes:
        if seen := re.search(crash.stderr, stderr, re.MULTILINE):
            return said(crash.say, seen)
    if exit_code == 0:
        return Message("a thread ended with an uncaught exception")
    if exit_code > 0:
        return Message("it ended with exit code {}, not 0", exit_code)
    name = next((each.name for each in signal.Signals if each == -exit_code), str(-exit_code))
    return _SIGNALS.get(name, Message("it was ended by signal {}", name))
