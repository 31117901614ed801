import pytest

from accounts import limits
from accounts.download import data_of
from accounts.models import Player
from games.models import GameSession, Pairing
from games.tables import open_table
from games.tasks import clear_away
from games.television.codes import CODES
from tests.forms import form_in, form_on, words_of
from tests.games.scorekeeper.pen import enter
from tests.games.television.room import Television, screens_page
from tests.guards.test_limits import nearly_spend
from tests.open_pages import is_outdated

WRONG = "No television is waiting with that code"


def other_than(code):
    return f"{(int(code) + 1) % 10**6:06}"


def test_a_tables_code_shows_it_with_no_name_and_no_guest(television, cast):
    session, players = open_table("president", cast.ann), Player.objects.count()
    screen = f"/t/{session.code}/screen/"
    assert television.get("/join/", {"code": session.code.lower(), "screen": ""}).url == screen
    assert screen in television.get("/join/", {"code": session.code}, follow=True).text
    assert television.get(screen).context["join_host"] == "testserver/join"
    assert Player.objects.count() == players


def test_a_private_table_or_sheet_is_answered_like_one_that_is_not_there(table, sheet):
    def answer(address):
        page = Television().get(address, follow=True)
        return page.status_code, page.redirect_chain, words_of(page).translate(no_digits)

    no_digits = str.maketrans("", "", "0123456789")
    for address, real, made_up in [
        ("/join/?screen&code={}", table.code, "BBBBBB"),
        ("/t/{}/screen/", table.code, "BBBBBB"),
        ("/t/{}/televisions/", table.code, "BBBBBB"),
        ("/sheets/{}/screen/", sheet.pk, 999),
        ("/sheets/{}/televisions/", sheet.pk, 999),
    ]:
        assert answer(address.format(real)) == answer(address.format(made_up))
    for address in (f"/t/{table.code}/screen/", f"/sheets/{sheet.pk}/screen/"):
        assert 'href="/tv/" data-first-focus' in Television().get(address).text


def test_a_member_scans_the_code_and_picks_what_to_show(television, phone, table, sheet):
    code = television.code()
    assert not is_outdated(television.page)
    assert television.ask_again().status_code == 204
    page = phone.get("/join/", {"code": f"{code[:3]} {code[3:]}"}, follow=True)
    assert not is_outdated(television.page)
    assert "Paired" in form_in(page, "Show it").send(session=table.pk).text
    assert is_outdated(television.page)
    assert television.ask_again()["HX-Refresh"] == "true"
    assert television.showing() == table
    assert not is_outdated(television.page)


@pytest.mark.parametrize("kind", ["table", "sheet"])
def test_it_sees_nothing_else(request, television, phone, league, table, sheet, cast, kind):
    other = open_table("president", cast.dan, club=league.club)
    television.pair(phone, request.getfixturevalue(kind))
    assert league.slug not in television.switch_on().text
    addresses = [
        *(f"/t/{table.code}/{page}" for page in ("", "afterwards/", "televisions/", "setup/")),
        *(f"/t/{other.code}/{page}" for page in ("screen/", "awards/")),
        *(f"/sheets/{sheet.pk}/{page}" for page in ("", "players/", "televisions/")),
        *(f"/sessions/{each.pk}/{page}" for each in (table, sheet) for page in ("", "record.json")),
        league.get_absolute_url(),
    ]
    assert [each for each in addresses if television.get(each).status_code not in (404, 405)] == []
    assert enter(television, sheet, 1, order="0 1 2").status_code == 404
    assert "Kitchen" not in television.get("/televisions/").text


def test_a_paired_sheet_follows_its_rounds(television, phone, sheet, visit, cast):
    television.pair(phone, sheet)
    assert "No titles yet" in television.switch_on().text
    enter(visit(cast.ann), sheet, 1, order="0 1 2")
    assert is_outdated(television.page)
    assert "Change chairs" in television.ask_again().text


def test_a_code_outlasts_a_reload_but_not_ten_minutes(television, phone, table, move_clock):
    code, left_open = television.code(), form_on(phone, screens_page(table), "Show it")
    move_clock(minutes=9)
    assert television.code() == code
    move_clock(minutes=2)
    assert is_outdated(television.page)
    assert WRONG in left_open.send(code=code).text
    assert television.ask_again()["HX-Refresh"] == "true"
    assert "Paired" in left_open.send(code=television.code()).text
    move_clock(days=3)
    assert television.showing() == table


def test_confirming_twice_and_by_two_members(television, phone, visit, cast, table, sheet):
    code, page = television.code(), screens_page(table)
    form, dan = form_on(phone, page, "Show it"), visit(cast.dan)
    assert [WRONG in form.send(code=code).text for _ in range(2)] == [False, False]
    for client in (phone, dan):
        assert "showing it already" in form_on(client, page, "Show it").send(code=code).text
    assert WRONG in form_on(dan, screens_page(sheet), "Show it").send(code=code).text
    assert television.showing() == table
    assert Pairing.objects.get().player == cast.cat


def test_whoever_paired_it_can_move_it_on_to_the_next_game(television, phone, table, sheet):
    television.pair(phone, table)
    television.switch_on()
    stop_the_table = form_on(phone, "/televisions/", "Stop showing")
    form_on(phone, screens_page(sheet), "Show this game instead").send()
    assert is_outdated(television.page)
    assert "nothing was changed" in stop_the_table.send().text
    assert television.showing() == sheet


def test_any_member_can_stop_each_screen_and_an_outsider_none(phone, visit, cast, table):
    first, second = Television(), Television()
    for each in (first, second):
        each.pair(phone, table)
    stop, again = (form_on(visit(cast.dan), "/televisions/", "Stop showing") for _ in range(2))
    assert "Stop showing" not in visit(cast.eve).get("/televisions/").text
    outsiders = visit(cast.eve).post("/televisions/", stop.fields | {"once": ""}, follow=True)
    assert "nothing was changed" in outsiders.text
    assert second.showing() == table
    assert "has stopped" in stop.send().text
    assert is_outdated(second.page)
    assert "nothing was changed" in again.send().text
    assert [first.showing(), second.showing()] == [table, None]


def test_a_television_can_stop_itself(television, phone, sheet):
    television.pair(phone, sheet)
    stop, left_open = (form_on(television, "/tv/", "Stop showing") for _ in range(2))
    stop.send()
    assert television.showing() is None
    television.pair(phone, sheet)
    left_open.send()
    assert television.showing() == sheet


def test_a_page_left_open_pairs_nothing_that_is_out_of_reach(television, phone, cast, sheet):
    form = form_on(phone, f"/televisions/?code={television.code()}", "Show it")
    cast.cat.memberships.all().delete()
    assert "no longer being played" in form.send().text
    assert television.showing() is None


def test_a_former_member_cannot_pass_on_a_sheet(television, phone, visit, cast, sheet):
    enter(visit(cast.ann), sheet, 1, order="0 1 2")
    visit(cast.ann).post(f"/sheets/{sheet.pk}/end/")
    cast.cat.memberships.all().delete()
    assert "no longer put that" in television.pair(phone, sheet).text


def test_a_sheet_that_is_thrown_away_brings_back_a_code(television, phone, visit, cast, sheet):
    television.pair(phone, sheet)
    television.switch_on()
    form_on(visit(cast.ann), f"/sheets/{sheet.pk}/", "Throw away").send()
    assert is_outdated(television.page)
    assert television.code()


def test_a_code_may_be_typed_in_full_width_digits(television, phone, table):
    typed = "".join(chr(ord(digit) + 0xFEE0) for digit in television.code())
    form_on(phone, screens_page(table), "Show it").send(code=typed)
    assert television.showing() == table


@pytest.mark.parametrize("code", ["", "12345", "BCDFGH", "١٢٣٤٥٦", "12\x003456", "9" * 99])
def test_what_is_no_code_is_said_to_be_none(phone, table, code):
    assert "errorlist" in form_on(phone, screens_page(table), "Show it").send(code=code).text
    assert phone.post("/televisions/", {"stop": code, "showing": code}).status_code == 302


def test_after_too_many_wrong_codes_a_right_one_tells_nothing(television, phone, table, sheet):
    paired = Television()
    paired.pair(phone, table)
    code, form = television.code(), form_on(phone, screens_page(table), "Show it")
    nearly_spend(limits.MISSES, "127.0.0.1")
    assert WRONG in form.send(code=other_than(code)).text
    assert form.send(code=code).status_code == 429
    assert [television.showing(), paired.showing()] == [None, table]
    assert paired.get(f"/t/{table.code}/awards/").status_code == 200


def test_asking_to_show_a_wrong_table_counts_as_a_guess(television):
    nearly_spend(limits.MISSES, "127.0.0.1")
    asked = [television.get("/join/?screen&code=BBBBBB").status_code for _ in range(2)]
    assert asked == [302, 429]


def test_an_address_gets_only_so_many_codes(television):
    nearly_spend(CODES, "127.0.0.1")
    assert television.code() == television.code()
    assert Television().switch_on().status_code == 429


def test_forgotten_codes_and_pairings_are_cleared(phone, table, sheet, move_clock):
    for session in (table, sheet):
        Television().pair(phone, session)
    Television().switch_on()
    GameSession.objects.filter(pk=sheet.pk).update(ended_at=sheet.started_at)
    move_clock(days=31)
    clear_away()
    assert Pairing.objects.get().session == table


def test_the_data_download_lists_a_pairing_without_its_secret(television, phone, table):
    television.pair(phone, table)
    [row] = data_of(Pairing.objects.get().player)["games.pairing"]
    assert row["session_id"] == table.pk
    assert Pairing.objects.get().token not in row.values()
