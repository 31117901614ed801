"""Round reviews: how much of a President result was the deal, and how much the play."""
