"""Programs that Debian lacks, from conda-forge."""

import subprocess

from filelock import FileLock

from tests.server import require


def from_conda_forge(package, tmp_path_factory):
    """The folder of its programs. It is installed once for all the processes of a test run."""
    micromamba = require("micromamba", "micromamba, from mamba.readthedocs.io")
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if own.name.startswith("popen-") else own
    prefix = shared / package.replace("=", "-")
    with FileLock(shared / "conda.lock"):
        if not prefix.exists():
            options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
            subprocess.run([micromamba, "create", *options, "-p", prefix, package], check=True)
    return prefix / "bin"
