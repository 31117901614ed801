from django.urls import reverse

from games.tables import Setup


def test_an_organiser_fixes_the_leagues_house_rules(league, cast, visit):
    address, bob = reverse("league_table_rules", args=[league.slug, "president"]), visit(cast.bob)
    bob.post(address, {"preset": "own", "revolution": "on", "whole_deck": "on", "rounds": 5})
    league.club.refresh_from_db()
    options = Setup.of_club(league.club, "president").options
    assert options == {"revolution": True, "hand_size": "all", "rounds": 5}
    assert bob.get(address).context["form"]["preset"].value() == "own"
