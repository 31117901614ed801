"""What a ``GameSpec`` is made of: one part for each place on the site that shows a game."""
