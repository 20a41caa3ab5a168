"""Reads a test's input. Exit code 42 says that it is exactly as the statement promises."""

import re
import sys

text = sys.stdin.buffer.read()
if not re.fullmatch(rb"(0|[1-9][0-9]{0,4})\n", text) or int(text) > 10_000:
    print("expected one line with a whole number from 0 to 10000", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
