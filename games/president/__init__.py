"""What the site knows of President. ``spec.py`` gathers it; the rules are in ``games.rules``."""
