"""High Card: the least that a game must bring. It is a Django app, and registers itself."""
