"""What the games announce, once it is committed.

An announcement is lost if the process dies first, so whoever acts on one must also be able to
find the same work in the database.
"""

from django.dispatch import Signal

round_finished = Signal()
"""Sent with ``session_id`` and ``number``."""

session_ended = Signal()
"""Sent with ``session_id``, however the session ended."""
