"""One execution in the sandbox: what is asked, and the facts that come back."""

from typing import Literal

from judge.model.base import Record

# What a run tried against the rules. A "command" is a process for system(); "change" is a given file that
# was opened for both reading and writing, of which only the reading works; "sharing" is of memory.
Refusal = Literal["process", "command", "file", "change", "network", "sharing"]


class RunRequest(Record, frozen=True):
    argv: tuple[str, ...]
    env: dict[str, str]
    cpu_s: float
    wall_s: float  # for CPU time and time asleep together; waiting for a core or the disk is neither
    memory_bytes: int
    stack_bytes: int
    output_bytes: int  # for standard output
    file_bytes: int  # for each file


class RunResult(Record, frozen=True):
    exit_code: int  # negative for a signal
    stopped_by: Literal["cpu", "wall", "memory", "output", "threads"] | None
    cpu_s: float
    wall_s: float  # by the clock
    memory_kb: int  # peak resident size
    stderr: bytes  # its start and its end
    ended_at: float  # on the machine's monotonic clock
    asleep_s: float = 0  # sampled: no thread was running, or waiting for a core, the disk or the launcher
    refused: tuple[Refusal, ...] = ()
