"""From a source to a program that can be run."""

from judge.build.builder import Builder
from judge.build.compiler import OWN_TIME_S
from judge.build.program import Artifact, Note, Program

__all__ = ["OWN_TIME_S", "Artifact", "Builder", "Note", "Program"]
