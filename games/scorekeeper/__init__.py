"""Score sheets for nights with real cards: opening one, entering rounds and correcting them."""
