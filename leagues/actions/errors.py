from games.rules.errors import Refused


class NotAllowed(Refused):
    """A league's action that cannot be taken."""
