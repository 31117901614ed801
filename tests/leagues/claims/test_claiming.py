from leagues import tasks
from leagues.actions.members import leave
from leagues.ledger.standings import SpanStandings, publish_next
from leagues.models import Claim, Ledger
from tests.leagues.evenings import MONDAY, played, table


def test_an_organiser_adds_a_name_once_and_gets_its_link(visit, league, cast):
    organiser, names = visit(cast.bob), f"/leagues/{league.slug}/names/"
    page = organiser.post(names, {"name": " Gus  "}, follow=True)
    assert Claim.objects.get(player__display_name="Gus").get_absolute_url() in page.text
    assert "already a member called GUS" in organiser.post(names, {"name": "GUS"}).text


def test_the_link_hands_over_the_history_once(visit, league, cast, gus):
    played(league, [gus, cast.ann], source="scored")
    link, eve = gus.claim.get_absolute_url(), visit(cast.eve)
    assert "1 session to your name" in eve.get(link).text
    assert eve.post(link, follow=True).status_code == 200
    tasks.catch_up()
    assert table(league) == [(1, "Eve", 10), (2, "Ann", 0)]
    assert visit(cast.dan).post(link).status_code == 404


def test_nobody_claims_an_opponent(visit, league, cast, gus):
    played(league, [gus, cast.cat], source="scored")
    cat, link = visit(cast.cat), gus.claim.get_absolute_url()
    for page in (cat.get(link), cat.post(link)):
        assert "sat at the same table on 3 March 2025" in page.text
        assert "these results are mine" not in page.text


def test_a_stranger_logs_in_first_and_someone_banned_is_refused(visit, league, cast, gus):
    link = gus.claim.get_absolute_url()
    assert visit().post(link).url.startswith("/accounts/login/")
    leave(league, cast.dan.memberships.get(), banned=True)
    assert "banned" in visit(cast.dan).post(link).text
    assert gus.memberships.exists()


def test_a_link_dies_when_it_is_replaced_or_its_member_is_removed(visit, league, cast, gus):
    old = gus.claim.get_absolute_url()
    visit(cast.bob).post(f"/leagues/{league.slug}/names/{gus.claim.pk}/renew/")
    new = Claim.objects.get().get_absolute_url()
    assert [visit().get(link).status_code for link in (old, new)] == [404, 200]
    leave(league, gus.memberships.get())
    assert visit().get(new).status_code == 404


def test_a_second_tap_on_a_claim_says_that_it_worked(visit, league, cast, gus):
    link, eve = gus.claim.get_absolute_url(), visit(cast.eve)
    eve.post(link, follow=True)
    for again in (eve.post, eve.get):
        assert "its results are yours" in again(link, follow=True).text


def test_replacing_a_link_that_has_been_used_says_so(visit, league, cast, gus):
    renew = f"/leagues/{league.slug}/names/{gus.claim.pk}/renew/"
    visit(cast.eve).post(gus.claim.get_absolute_url())
    assert "has been claimed or removed" in visit(cast.bob).post(renew, follow=True).text


def test_a_claim_stops_a_job_that_is_ranking_the_name(visit, league, cast, gus, monkeypatch):
    played(league, [gus, cast.ann], source="scored")
    rank, link = SpanStandings.standings, gus.claim.get_absolute_url()

    def claimed_meanwhile(tables, game):
        rows = rank(tables, game)
        visit(cast.eve).post(link)
        return rows

    with monkeypatch.context() as patch:
        patch.setattr(SpanStandings, "standings", claimed_meanwhile)
        assert not publish_next(Ledger.objects.get(league=league), MONDAY.date())
    tasks.catch_up()
    assert table(league) == [(1, "Eve", 10), (2, "Ann", 0)]
