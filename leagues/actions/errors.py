from games.rules.errors import Refused


class NotAllowed(Refused):
    """The plain refusal of a league's action. Programs catch it by this name; views need not."""
