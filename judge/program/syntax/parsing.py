"""One parse, within bounds. Run as a script, it tries its input under limits that the system enforces."""

import importlib
import sys

import tree_sitter

_MOST_STEPS = 5000  # of 100 operations each, enough for about 10,000 lines
_MOST_READS = 50_000
_CHUNK = 1024
_TRIAL_BYTES = 400 * 2**20
_TRIAL_CPU_S = 2


def parse(data: bytes, grammar: str) -> tree_sitter.Node | None:
    """It may take several times the work that a program of its length needs. No load changes that count."""
    steps, reads = min(20 + len(data) // 4, _MOST_STEPS), min(20 + len(data) // 32, _MOST_READS)

    def step(_offset: int, _has_error: bool) -> bool:
        nonlocal steps
        steps -= 1
        return min(steps, reads) < 0

    def read(offset: int, _point: object) -> bytes:
        nonlocal reads
        reads -= 1
        return data[offset : offset + _CHUNK] if reads >= 0 else b""

    language = tree_sitter.Language(importlib.import_module(f"tree_sitter_{grammar}").language())
    try:
        tree = tree_sitter.Parser(language).parse(read, progress_callback=step)
    except ValueError:  # it was stopped
        return None
    return tree.root_node if min(steps, reads) >= 0 else None


if __name__ == "__main__":
    if sys.platform == "linux":
        from resource import RLIMIT_AS, RLIMIT_CORE, RLIMIT_CPU, setrlimit

        for limit, most in (RLIMIT_CORE, 0), (RLIMIT_AS, _TRIAL_BYTES), (RLIMIT_CPU, _TRIAL_CPU_S):
            setrlimit(limit, (most, most))
    sys.exit(parse(sys.stdin.buffer.read(), sys.argv[1]) is None)
