"""``make test-engines``: the oldest browsers that must work, or the nearest that can be run."""
