"""``python -m tests.floors [FILE ...]`` prints each use of a feature that a floor lacks."""

import sys
from pathlib import Path

from tests.floors import files, markup, scripts, styles
from tests.floors.enhancements import is_harmless
from tests.floors.support import BIG_SCREEN, EVERY_PAGE

READERS = {".css": styles, ".js": scripts, ".html": markup}


def complaints(paths, big_screen_files):
    for path in paths:
        browsers = BIG_SCREEN if path in big_screen_files else EVERY_PAGE
        name = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        try:
            faults = READERS[path.suffix].faults(path.read_text(), browsers)
        except ValueError as error:
            yield f"{name}: {error}"
            continue
        for line, feature, lacking in sorted(set(faults)):
            if not is_harmless(feature):
                yield f"{name}:{line}: {feature} is not in {', '.join(map(str, lacking))}"


def main(names):
    paths = [Path(name).resolve() for name in names] or [*files.ours(), *files.VENDORED]
    found = list(complaints(paths, files.on_big_screens()))
    print(*found, sep="\n", end="\n" if found else "")
    print(f"{len(found)} faults in {len(paths)} files." + " See docs/browsers.md." * bool(found))
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
