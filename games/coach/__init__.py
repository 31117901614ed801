"""Tables that teach: a position played again, and a guided first game."""
