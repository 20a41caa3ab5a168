"""One program on one problem. `run`, `grade`, `verify` and `stress` all come through `grader`."""
