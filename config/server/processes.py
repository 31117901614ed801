"""What differs between Unix and Windows in starting and ending a process."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

# macOS reports no hard limit, yet refuses more than its kernel's, which is 10,240 or above.
OPEN_FILES_WANTED = (65_536, 10_240)


def start_in_own_group(command: list[str]) -> subprocess.Popen[bytes]:
    """The group keeps Ctrl-C from it, and holds its children. Its output comes by a pipe.

    It has no input. On Windows, a child hangs at birth if its parent is reading from a pipe that
    they share (CPython issue 78961).
    """
    nothing, pipe = subprocess.DEVNULL, subprocess.PIPE
    if sys.platform == "win32":
        own_group = subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=nothing, stdout=pipe, creationflags=own_group)
    return subprocess.Popen(command, stdin=nothing, stdout=pipe, process_group=0)


def kill_group(leader: int) -> None:
    """Ends a process with all its children, any of which may hold the database's write lock."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
    else:
        # macOS refuses, rather than finds nothing, if all of them have ended already.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def raise_open_file_limit() -> None:
    """Each socket is a file, and forty phones use up the 256 that macOS starts with."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES_WANTED:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= allowed:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return
