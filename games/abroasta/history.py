"""Abroasta in a session's history."""

from games.abroasta import stats
from games.parts.history import History

HISTORY = History(stats.count)
