import subprocess

from tests.server import MANAGE, clean_environment


def test_two_commands_that_find_no_database_set_it_up_once(tmp_path):
    both = [
        subprocess.Popen(
            [*MANAGE, "rebuild"],
            env=clean_environment(tmp_path),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        for _ in range(2)
    ]
    said = "".join(each.communicate(timeout=120)[0] for each in both)
    assert [each.returncode for each in both] == [0, 0], said
    assert said.count("Setting up the database") == 1
