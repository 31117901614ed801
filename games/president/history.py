"""President in a session's history."""

from games.parts.history import History
from games.president import stats

HISTORY = History(stats.count)
