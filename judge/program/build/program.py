"""A built program, and how it is started."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from judge.model import Limits, Record, RunRequest, Source, Verdict
from judge.program.build.flags import Flags
from judge.program.build.preloading import preloaded_for
from judge.program.build.staging import Staged
from judge.program.languages import Toolchain
from judge.sandbox import Box, Profile, Sandbox
from judge.support.files import MB
from judge.support.messages import NOTHING, Message

_STACK_MARGIN_MB = 8  # so that a runaway recursion passes the memory limit before it meets the stack's end
_LARGEST_RUNTIME_STACK_MB = 1024  # neither the JVM nor Node takes more
_BOX = re.compile(r"/[^\s\"(]{0,300}/box-\w+/")


class Artifact(Record, frozen=True):
    """What a build leaves, and what the cache keeps of it."""

    files: dict[str, bytes]
    entry: str
    standard: str = ""
    messages: str = ""
    failure: Message = NOTHING  # why there is nothing to run
    timed_out: bool = False  # the compiler passed its limit of CPU time or of sleeping
    main_class: str = ""
    over_limit: bool = False  # it passed that limit, or another


class Note(Record, frozen=True):
    """Something in the source that would explain these verdicts."""

    text: Message
    verdicts: tuple[Verdict, ...]
    file: str = ""  # it does not apply if the problem provides this file
    quoted: tuple[str, ...] = ()  # what the text repeats of the source, or of the compiler's words


class UnsetUse(Record, frozen=True):
    """Where the compiler warns that a variable may be used before it has a value."""

    file: str
    line: str
    name: str


class Program(Record, frozen=True):
    key: str
    toolchain: Toolchain
    artifact: Artifact
    notes: tuple[Note, ...] = ()
    # What it was built from. Empty for one that was put together from several builds.
    source: Source = Source({})
    staged: Staged = Staged({})
    flags: Flags = {}
    unset_uses: tuple[UnsetUse, ...] = ()

    def with_messages(self, messages: str) -> "Program":
        """In place of the compiler's."""
        return replace(self, artifact=replace(self.artifact, messages=messages))

    def box(self, sandbox: Sandbox, role: str, profile: Profile) -> Box:
        return sandbox.box(role, profile, self.toolchain.reads, self.toolchain.hides)

    def request(self, limits: Limits, args: Sequence[str] = (), *, writes: bool = False) -> RunRequest:
        """`limits` already include the language's allowance."""
        language = self.toolchain.language
        memory_mb = int(limits.memory_mb)
        heap_mb = max(32, memory_mb - int(language.allowance.runtime_mb))
        argv = self.toolchain.command(
            language.run,
            entry=self.artifact.entry,
            main_class=self.artifact.main_class,
            heap_mb=heap_mb,
            stack_kb=min(memory_mb, _LARGEST_RUNTIME_STACK_MB) * 1024,
        )
        output_bytes = int(limits.output_mb * MB)
        return RunRequest(
            (*argv, *args),
            self.toolchain.environment(folder=".", heap_mb=heap_mb),
            cpu_s=limits.time_s,
            wall_s=2 * limits.time_s + 1,
            memory_bytes=int(limits.memory_mb * MB),
            stack_bytes=(memory_mb + _STACK_MARGIN_MB) * MB,
            output_bytes=output_bytes,
            file_bytes=output_bytes + 1 if writes else 0,
            preload=preloaded_for(tuple(self.artifact.files.items())) if language.warm_start else None,
            shadow_bytes=language.shadow_gb << 30,
        )

    def shown(self, stderr: bytes) -> bytes:
        """A run's standard error without the judge's own folders, frames and names for files."""
        said = _BOX.sub("", stderr.decode(errors="surrogateescape"))
        if pattern := self.toolchain.language.judge_frames:
            said = re.sub(pattern, "", said)
        return self.staged.with_own_names(said).encode(errors="surrogateescape")
