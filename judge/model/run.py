"""One execution in the sandbox: what is asked, and the facts that come back."""

from typing import Literal

from judge.model.base import Record

# What a run tried against the rules. A "command" is a process for system(); "change" is a given file that
# was opened for both reading and writing, of which only the reading works; "sharing" is of memory;
# "elsewhere" is "file" for a run that may write in its own folder.
Refusal = Literal["process", "command", "file", "change", "network", "sharing", "elsewhere"]


class RunRequest(Record, frozen=True):
    argv: tuple[str, ...]
    env: dict[str, str]
    cpu_s: float
    wall_s: float  # for CPU time and time asleep together; waiting for a core or the disk is neither
    memory_bytes: int
    stack_bytes: int
    output_bytes: int  # for standard output
    file_bytes: int  # for each file
    shadow_bytes: int = 0  # address space that a sanitizer reserves
    folder_bytes: int = 0  # with `folder_files`, what it may add to its folder; 0 where that is not measured
    folder_files: int = 0
    stderr_bytes: int = 4000  # how much is kept of its end
    # For `python -Sc`: it may be forked from a warm interpreter, which has imported these modules.
    preload: tuple[str, ...] | None = None


class RunResult(Record, frozen=True):
    exit_code: int  # negative for a signal
    stopped_by: Literal["cpu", "wall", "memory", "output", "threads", "files"] | None
    cpu_s: float
    wall_s: float  # by the clock
    memory_kb: int  # peak resident size
    stderr: bytes  # its start and its end
    ended_at: float  # on the machine's monotonic clock
    asleep_s: float = 0  # sampled: no thread was running, or waiting for a core, the disk or the launcher
    refused: tuple[Refusal, ...] = ()
