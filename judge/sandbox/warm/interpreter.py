"""The warm interpreter: waits behind the walls, and forks when the launcher says so.

It never learns anything of a run. The fork reads the request, and is the launcher's child, not its own.
"""

import _socket
import ctypes
import gc
import marshal
import os
import sys

from judge.sandbox.confinement import PR_SET_DUMPABLE, Filter, limiting_steps, prctl, take
from judge.sandbox.kernel import checked, libc, syscall
from judge.sandbox.warm.ending import Ending

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from judge.sandbox.warm.imports import Preloaded

_PR_GET_TID_ADDRESS = 40
_ORDERS, _REQUESTS = 16, 17  # descriptors above any that a run is given
_ROOM_FOR_DESCRIPTORS = _socket.CMSG_SPACE(64)


def serve(setup: "dict[str, Any]", preloaded: "Preloaded", command: "FrameType") -> None:
    """Returns in each fork, once it is confined. `command` is the frame that goes on to run the program."""
    seeds_hashes = sys.flags.hash_randomization and not os.environ.get("PYTHONHASHSEED", "").isdigit()
    if sys.implementation.name != "cpython" or (seeds_hashes and setup["preload"]):
        os._exit(1)
    checked(prctl(PR_SET_DUMPABLE, 0, 0, 0, 0), "closing /proc to the runs")
    # libc keeps the thread's id there, and the kernel must write the fork's own over it.
    thread_id = ctypes.c_void_p()
    checked(prctl(_PR_GET_TID_ADDRESS, ctypes.byref(thread_id), 0, 0, 0), "finding the thread's id")
    forking = (*setup["warm_forking"], None, None, thread_id, thread_id)  # architectures differ on which
    run_filter = Filter(setup["run_filter"], setup["pid_offsets"])
    os.dup2(3, _ORDERS)
    os.dup2(4, _REQUESTS)
    requests = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, _REQUESTS)
    ending = Ending(command, preloaded.forget)
    preloaded.load(setup["preload"])
    os.closerange(0, _ORDERS)  # so that a run's descriptors arrive as 0, 1, 2 and so on
    os.chdir(setup["folder"])
    gc.collect()
    ending.note_start()
    if hasattr(libc, "malloc_trim"):
        libc.malloc_trim(0)
    pid = os.getpid()
    while pid:
        os.write(_ORDERS, b"%d" % max(pid, 0))
        if not os.read(_ORDERS, 1):
            os._exit(0)
        pid = syscall(*forking)
    try:
        _become_run(requests, run_filter)
    except BaseException:
        os._exit(127)


def _become_run(requests: _socket.socket, run_filter: Filter) -> None:
    os.close(_ORDERS)
    message, _, flags, _ = requests.recvmsg(1 << 14, _ROOM_FOR_DESCRIPTORS)
    if flags:
        raise OSError("the request was cut short")
    argv, limits = marshal.loads(message)
    sys.argv[1:] = argv[3:]
    if hasattr(sys, "orig_argv"):
        sys.orig_argv[:] = argv
    run_filter.name_process(os.getpid())
    # As after an exec, the launcher may look at its memory, and it at its own descriptors.
    take([*limiting_steps(limits), (prctl, (PR_SET_DUMPABLE, 1, 0, 0, 0)), run_filter.loading])
    requests.send(b".")
    requests.close()
