def test_the_deck_is_kept_whatever_becomes_of_a_cookie(client, db):
    assert "Cookie" not in client.get("/cards.svg").headers.get("Vary", "")
