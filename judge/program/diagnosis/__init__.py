"""Finds the student's own line behind a crash or a compile error, and says the cause in plain words."""

from judge.program.diagnosis.compile_errors import explain_compile_error
from judge.program.diagnosis.crashes import explain_crash, explain_memory, ran_out_of_room
from judge.program.diagnosis.own_code import OwnCode

__all__ = ["OwnCode", "explain_compile_error", "explain_crash", "explain_memory", "ran_out_of_room"]
