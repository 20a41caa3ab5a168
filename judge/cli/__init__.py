"""The command line. Each command parses, calls one function and prints; it imports what it needs late."""

from judge.cli.app import judge, main

__all__ = ["judge", "main"]
