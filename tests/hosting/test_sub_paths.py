import subprocess

from tests.hosting.checkout import CHECKOUT
from tests.server import MANAGE, clean_environment


def test_an_address_with_a_path_is_refused_in_the_line_that_the_manual_quotes(tmp_path):
    environment = clean_environment(tmp_path, CARDNIGHT_URL="https://example.org/cards/")
    command = [*MANAGE, "serve", "--port", "0"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    assert "CARDNIGHT_URL" in line
    assert line in (CHECKOUT / "docs" / "server.md").read_text()
