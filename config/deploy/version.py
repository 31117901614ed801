"""The version that a build gives itself. Once installed, ask ``importlib.metadata`` for it.

It ends in a digest of the source, so it moves with every change, and needs neither git nor a tag.
"""

import hashlib
from pathlib import Path

RELEASE = "0.2.0"

CHECKOUT = Path(__file__).resolve().parents[2]
FOLDERS = ("accounts", "config", "games", "leagues", "templates")
FILES = ("constraints.txt", "pyproject.toml")


def version() -> str:
    digest = hashlib.sha256()
    for name in sorted(_source_files()):
        # Git may write a checkout with Windows' line endings.
        content = (CHECKOUT / name).read_bytes().replace(b"\r\n", b"\n")
        digest.update(name.encode() + b"\0" + hashlib.sha256(content).digest())
    # Without a letter in front, a digest of digits alone would lose its leading zeros.
    return f"{RELEASE}+h{digest.hexdigest()[:10]}"


def _source_files() -> list[str]:
    found = (path for folder in FOLDERS for path in (CHECKOUT / folder).rglob("*"))
    files = (path.relative_to(CHECKOUT) for path in found if path.is_file())
    return [*FILES, *(path.as_posix() for path in files if not _is_local(path))]


def _is_local(path: Path) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in path.parts)
