class NotAllowed(Exception):
    """An action that cannot be taken, for a reason that the person who asked can read."""
