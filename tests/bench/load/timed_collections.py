"""``cardnight``, noting in its data folder the longest collection that has stopped a game."""

import gc
import sys
import time
from pathlib import Path

from config import cli

NOTE = "longest-collection"
_began, _longest = 0.0, 0.0


def _time(phase, info):
    global _began, _longest
    door = sys.modules.get("games.live.door")
    if phase == "start":
        _began = time.perf_counter()
    elif (
        (took := time.perf_counter() - _began) > _longest
        and not gc.isenabled()
        and door.is_in_play()
    ):
        _longest = took
        Path(NOTE).write_text(f"{1000 * took:.1f}")


if __name__ == "__main__":
    gc.callbacks.append(_time)
    cli.main()
