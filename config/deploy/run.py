"""``python3 -m config.deploy.run``: installs if need be, then runs ``cardnight serve``.

It is what ``make run`` does, and needs no ``make``. Its arguments are passed on to ``serve``.
"""

import os
import signal
import subprocess
import sys

from config.deploy.install import PROGRAMS, install


def main() -> None:
    install()
    command = [os.path.relpath(PROGRAMS / "cardnight"), "serve", *sys.argv[1:]]
    if sys.platform == "win32":
        # There, exec would hand the console back to the shell. The server hears Ctrl-C itself.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
