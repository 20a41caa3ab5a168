"""Judging on a server that runs for weeks, while the teacher edits the problems.

edition    an assignment's problems, copied as they were at one moment, and made ready
bench      which edition is in force, and what is to be judged on it
queue      whose turn it is
machines   this machine's sandbox, or a cluster
"""
