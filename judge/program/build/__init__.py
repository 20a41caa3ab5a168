"""From a source to a program that can be run."""

from judge.program.build.builder import Builder
from judge.program.build.compiler import OWN_TIME_S
from judge.program.build.program import Artifact, Note, Program

__all__ = ["OWN_TIME_S", "Artifact", "Builder", "Note", "Program"]
