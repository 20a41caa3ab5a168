"""Starts Python programs by forking an interpreter that is already running. docs/sandbox.md explains it.

`starts` is the launcher's side. The other modules run in the interpreter, which may be as old as 3.8.
"""
