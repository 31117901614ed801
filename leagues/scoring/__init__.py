"""Results, points, standings and ratings as plain Python: no Django, no clock, no I/O."""
