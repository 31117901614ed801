import subprocess
import sys
import threading

from config.server import worker


def test_a_stop_during_a_restart_ends_the_new_child_too(monkeypatch):
    restarting, killed, children = threading.Event(), threading.Event(), []

    class Child(subprocess.Popen):
        def kill(self):
            super().kill()
            killed.set()

    def spawn(self):
        if children:
            restarting.set()
            killed.wait()
        program = "input()" if children else "pass"
        children.append(Child([sys.executable, "-c", program], stdin=subprocess.PIPE))
        return children[-1]

    monkeypatch.setattr(worker, "SECONDS_BETWEEN_RESTARTS", 0)
    monkeypatch.setattr(worker.SupervisedWorker, "_spawn", spawn)
    stopping = threading.Thread(target=worker.SupervisedWorker().stop, daemon=True)
    assert restarting.wait(30)
    stopping.start()
    stopping.join(30)
    ended = [child.poll() is not None for child in children]
    for child in children:
        child.communicate()
    assert ended == [True, True]
