"""What the site knows of Abroasta. ``spec.py`` gathers it; the rules are in ``games.rules``."""
