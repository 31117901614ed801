"""What a chat shows of a link. It asks logged out."""

from io import BytesIO

import pytest
from PIL import Image

from games.models import GameSession
from leagues.actions import invitations
from tests.forms import words_of
from tests.leagues.evenings import found
from tests.leagues.recaps.mornings import lines_at, link_on, preview_of, read_only_link, recap_of
from tests.pseudo_language import widened


@pytest.fixture
def unfold(visit):
    def unfold(address):
        preview = preview_of(visit().get(address))
        assert preview["image"].startswith("http://testserver/")
        picture = Image.open(BytesIO(visit().get(preview["image"]).content))
        assert (picture.format, picture.size) == ("PNG", (1200, 630))
        return preview

    return unfold


def test_the_front_page_has_a_preview(db, unfold):
    assert unfold("/")["title"].startswith("Card Night")


def test_a_tables_link_names_its_game(db, unfold):
    table = GameSession.objects.create(game="abroasta", code="BCDFGH")
    preview = unfold(table.get_absolute_url())
    assert preview["title"] == "Come and play Abroasta"
    assert table.code not in preview["image"]


def test_a_public_league_and_its_recap_have_their_own(league, session, unfold):
    league.club.is_public = True
    league.club.save()
    assert unfold(league.get_absolute_url())["title"] == "Kitchen Table"
    preview = unfold(recap_of(league, session))
    assert preview["title"] == "Ann wins at President"
    assert preview["description"].endswith("Monday 3 March 2025 · Asshole: Dan.")


def test_a_private_league_shows_only_through_an_invitation_until_it_is_revoked(cast, unfold, visit):
    league = found(cast.ann, name='"Aces" & <Eights>')
    assert "Aces" not in visit().get(league.get_absolute_url()).text
    assert visit().get(f"{league.get_absolute_url()}picture.png").status_code == 404
    invitation = invitations.invite(league)
    preview = unfold(invitation.get_absolute_url())
    assert preview["title"] == 'Join "Aces" & <Eights>'
    invitations.revoke(invitation)
    assert visit().get(preview["image"]).status_code == 404


def test_a_read_only_link_shows_its_recap(league, cast, session, unfold, visit):
    link = read_only_link(visit(cast.bob), recap_of(league, session))
    preview = unfold(link)
    assert (preview["title"], link in preview["image"]) == ("Ann wins at President", True)


def test_a_preview_is_in_its_sharers_language_and_the_page_in_its_readers(
    league, cast, session, unfold, visit, pseudo_language
):
    bob, recap = visit(cast.bob), recap_of(league, session)
    plain = read_only_link(bob, recap)
    cast.bob.language = pseudo_language
    cast.bob.save()
    page, link = bob.get(recap), f"{plain}?preview={pseudo_language}"
    assert link_on(page) == plain
    assert f'data-share="http://testserver{link}"' in page.text
    assert lines_at(bob, recap)[-1].endswith(link)
    preview = unfold(link)
    assert preview["title"] == f"Ann {widened('wins at President')}"
    assert widened("Monday") in preview["description"]
    assert preview["image"].endswith(f"&language={pseudo_language}")
    assert unfold(plain)["image"].endswith("&language=en-gb")
    assert "Ann wins at President" in words_of(visit().get(link))
    assert unfold(f"{plain}?preview=tlh")["title"] == "Ann wins at President"


def test_a_table_and_an_invitation_are_previewed_in_the_links_language(
    league, unfold, pseudo_language
):
    table = GameSession.objects.create(game="abroasta", code="BCDFGH")
    for shared, begins in ((table, "Come and play"), (invitations.invite(league), "Join")):
        preview = unfold(f"{shared.get_absolute_url()}?preview={pseudo_language}")
        assert preview["title"].startswith(widened(begins))
        assert preview["image"].endswith(f"?language={pseudo_language}")
