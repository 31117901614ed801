"""Shows pages in Qt WebEngine 5.15, which is Chromium 87. Debian's own Python runs this.

Each line in is a command and its argument, in JSON, and gets a line out.
"""

import json
import sys

from PyQt5.QtCore import QSocketNotifier, QUrl
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineProfile, QWebEngineView
from PyQt5.QtWidgets import QApplication


def answer(value):
    print(json.dumps(value), flush=True)


def loaded(_):
    view.loadFinished.disconnect(loaded)
    answer(None)


def obey():
    match json.loads(sys.stdin.readline() or "null"):
        case ["open", address]:
            view.loadFinished.connect(loaded)
            view.load(QUrl(address))
        case ["evaluate", expression]:
            view.page().runJavaScript(expression, answer)
        case ["picture", path]:
            answer(view.grab().save(path))
        case _:
            application.quit()


application = QApplication(["television"])
view = QWebEngineView()
view.setPage(QWebEnginePage(QWebEngineProfile(application), view))
view.setFixedSize(*map(int, sys.argv[1:]))
view.show()
commands = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read, activated=obey)
application.exec()
