"""Round reviews: how much of a round's result was the deal, and how much the play."""
