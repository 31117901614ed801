"""Whether a page that is left open would be told to ask again."""

import re

from games.freshness.subjects import Version
from games.freshness.watcher import outdated


def tokens_in(response):
    assert response.status_code == 200
    tokens = " ".join(re.findall(r'data-watch="([^"]+)"', response.text)).split()
    assert tokens, "The page watches nothing."
    return tokens


def is_outdated(response):
    return bool(outdated(map(Version.of_token, tokens_in(response))))
