from accounts.models import Player
from games.live.screens import scene


def test_a_crowd_is_counted_in_round_numbers_and_most_arrivals_are_news_to_nobody(
    table, monkeypatch
):
    monkeypatch.setattr(scene, "CROWDS", (2, 5))
    live, told, crowd = table().start(), [], []
    for number in range(1, 8):
        frames = len(live.host.frames)
        crowd.append(live.visitor(Player.without_account(f"Fan {number}")))
        told.append(live.host.text("status").split("· ")[-1] * (len(live.host.frames) > frames))
        assert "leads" in crowd[-1].text("caption")
    assert told == ["1 watching", "2 watching", "over 2 watching", "", "", "over 5 watching", ""]
    assert "Watching: Fan 1, Fan 2, and more" in live.host.text("roster").replace(" ,", ",")

    live.finish_round()
    assert crowd[-1].text("result") == live.host.text("result") != ""
    for tab in crowd[:-1]:
        tab.close()
    assert "Watching: Fan 7" in live.host.text("roster")


def test_the_host_reaches_a_speaker_in_a_crowd_and_nobody_silent_is_named(table, monkeypatch):
    monkeypatch.setattr(scene, "CROWDS", (2,))
    live = table().start()
    *_, heckler = (live.visitor(Player.without_account("Fan")) for _ in range(8))
    heckler.send(do="say", text="Boo")
    heckler.close()
    assert "<bdi>Fan 3</bdi>" in live.host.feed
    assert live.host.send(do="mute", who=heckler.player.pk, on=1) is None
    assert "Fan 3 Muted Unmute" in live.host.text("roster")
