"""One call of a compiler, in the sandbox."""

import re
import shutil
from collections.abc import Mapping, Sequence

from judge.errors import CannotJudge
from judge.languages import Toolchain
from judge.messages import NOTHING, Message
from judge.model import Record, RunRequest
from judge.sandbox import COMPILE, Box, RunLost, Sandbox, retrying, streams
from judge.text import excerpt

MB = 1 << 20
MEMORY_MB = 1536
FILE_MB = 256
OWN_TIME_S = 120  # for what is not a student's: a row's own programs, and a problem's checkers
_MESSAGE_BYTES = 8000
# How gcc, Go and rustc say that one of their own programs was killed.
_KILLED_FROM_OUTSIDE = re.compile(
    r"^[\w+.-]+: fatal error: (Killed signal terminated|ld terminated with signal 9)"
    r"|^(\S+ )*/\S+: signal: killed$|^error: linking with .* failed: signal: 9",
    re.MULTILINE,
)
_TOO_BIG = re.compile(r"File size limit exceeded|File too large|SIGXFSZ")


class Compiled(Record, frozen=True):
    messages: str
    failure: Message = NOTHING
    over_limit: bool = False
    timed_out: bool = False


def compiler_box(sandbox: Sandbox, toolchain: Toolchain) -> Box:
    return sandbox.box("compile", COMPILE, (*toolchain.reads, sandbox.shared), toolchain.hides)


def run_compiler(
    box: Box, toolchain: Toolchain, argv: Sequence[str], files: Mapping[str, bytes], time_s: float
) -> Compiled:
    """What the compiler made is left in the box. A failure that is the machine's raises CannotJudge."""
    folder = str(box.folder)
    time_s *= toolchain.language.compile_time_factor
    request = RunRequest(
        tuple(argv),
        {"HOME": folder, "TMPDIR": folder, **toolchain.environment(folder=folder, heap_mb=MEMORY_MB)},
        cpu_s=time_s,
        wall_s=time_s,
        memory_bytes=MEMORY_MB * MB,
        stack_bytes=64 * MB,
        output_bytes=MB,
        file_bytes=FILE_MB * MB,
    )

    def attempt() -> Compiled:
        box.fill(files)
        with streams.sealed(b"") as nothing, streams.blank() as stdout:
            result = box.run(request, nothing, stdout)
            said = streams.start_of(stdout, _MESSAGE_BYTES) + result.stderr
        messages = excerpt(said.replace(folder.encode() + b"/", b""), _MESSAGE_BYTES)
        if result.stopped_by or (result.exit_code and _TOO_BIG.search(messages)):
            why = {
                "cpu": Message("compiling took more than {} s", time_s),
                "wall": Message("the compiler was still waiting after {} s", time_s),
                "memory": Message("compiling needed more than {} MB", MEMORY_MB),
                "output": Message("the compiler printed too much"),
                "threads": Message("the compiler started too many threads"),
                None: Message("the compiled program is larger than {} MB", FILE_MB),
            }
            return Compiled(
                messages,
                why[result.stopped_by],
                over_limit=True,
                timed_out=result.stopped_by in ("cpu", "wall"),
            )
        if not result.exit_code:
            return Compiled(messages)
        if _KILLED_FROM_OUTSIDE.search(messages):
            raise RunLost("the compiler was killed from outside; the machine may be short of memory")
        if "No space left on device" in messages and shutil.disk_usage(folder).free < FILE_MB * MB:
            raise CannotJudge("no space is left in {} to compile in", box.folder.parent.parent)
        return Compiled(messages, Message("it does not compile"))

    return retrying(attempt)


def compile_own(sandbox: Sandbox, toolchain: Toolchain, text: str, faster: Sequence[str] = ()) -> Compiled:
    """Compiles a program from the language's own row."""
    language = toolchain.language
    name = ("Main" if language.named_after_class else "main") + language.suffixes[0]
    standard = next(iter(language.standards.values()), "")
    argv = toolchain.command(
        language.compile, standard=standard.split(), faster=faster, header=(), sources=[name], entry=name
    )
    return run_compiler(compiler_box(sandbox, toolchain), toolchain, argv, {name: text.encode()}, OWN_TIME_S)
