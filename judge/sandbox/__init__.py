"""Runs programs confined, and reports facts. It knows no languages and no verdicts."""

from judge.sandbox.box import Box, RunLost, retrying
from judge.sandbox.profiles import COMPILE, RUN, WRITE, Profile
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.walls import WALLS, Wall

__all__ = ["COMPILE", "RUN", "WALLS", "WRITE", "Box", "Profile", "RunLost", "Sandbox", "Wall", "retrying"]
