"""Runs before a program, to say where it is; watching.py describes what it prints."""

import _signal
import _thread
import faulthandler
import posix
import resource
import sys

FRAMES = 64
REPORT, FOLDER = posix.dup(2), posix.getcwd() + "/"
STEP_KB = int(posix.environ[b"JUDGE_WATCH_KB"])
seen_kb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def places(frame):
    for _ in range(FRAMES):
        if not frame:
            return
        file = frame.f_code.co_filename.removeprefix(FOLDER)
        if not file.startswith(("/", "<")):
            # A jump back to the top of a loop may have no line of its own.
            earlier = (line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti)
            yield f"{file.replace(' ', '?')}:{frame.f_lineno or [0, *earlier][-1]}"
        frame = frame.f_back


def tick(_, frame):
    global seen_kb
    grown_kb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - seen_kb
    if grown_kb >= STEP_KB:
        seen_kb += grown_kb
        others = (each for thread, each in sys._current_frames().items() if thread != _thread.get_ident())
        posix.write(REPORT, f"\n@at {grown_kb} {' '.join(places(next(others, frame)))}\n".encode())
    wind_up()


def wind_up():
    """No handler runs during one long operation, such as `[0] * 10**9`. faulthandler then speaks instead."""
    _signal.setitimer(_signal.ITIMER_PROF, 0.02, 0.02)
    _signal.setitimer(_signal.ITIMER_REAL, 0.001)


faulthandler.register(_signal.SIGPROF, REPORT, all_threads=False)
_signal.signal(_signal.SIGALRM, tick)
wind_up()
