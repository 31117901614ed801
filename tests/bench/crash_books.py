"""The crash benchmark's side inside Django: it founds the leagues, and reads back the journals."""

import json
import time
from collections import Counter, defaultdict

from django.db.models import Q
from django.urls import reverse

from accounts.models import Player
from games.live.journal import loading
from games.live.state.feed import told
from games.models import GameSession, Placing
from games.rules.events import parse_event
from games.rules.ranking import Showing
from leagues.actions.leagues import create_league
from leagues.ledger.settling import BEHIND
from leagues.models import League, Ledger, Standing
from leagues.scoring.points import points_for
from leagues.scoring.results import league_places

SHORT_SESSIONS = {"president": {"rounds": 2, "hand_size": 5}, "abroasta": {"limit": 10}}


def found(count):
    owner, leagues = Player.objects.create(username="owner"), []
    for number in range(count):
        game = [*SHORT_SESSIONS][number % 2]
        league = create_league(owner, f"League {number}")
        league.seasons.update(weekly_cap=None)
        league.club.table_settings = {game: {"options": SHORT_SESSIONS[game]}}
        league.club.save()
        invitation = league.invitations.create().get_absolute_url()
        tables = reverse("league_open_table", args=[league.slug, game])
        leagues.append({"game": game, "invitation": invitation, "tables": tables})
    print(json.dumps(leagues))


def read(patience):
    """Gives the worker time to find what it is owed, but does none of its work."""
    ended = GameSession.objects.exclude(ended_at=None)
    unfiled = ended.filter(Q(result=None) | Q(result__owed=True))
    give_up_at = time.monotonic() + patience
    while (unfiled.exists() or Ledger.objects.filter(BEHIND)) and time.monotonic() < give_up_at:
        time.sleep(0.5)
    tables, wrong = {}, 0
    for league in League.objects.all():
        points, played = Counter(), Counter()
        for session in league.club.sessions.exclude(started_at=None):
            tables[session.code], rounds = _replay(session)
            wrong += rounds != _stored_rounds(session)
            if session.status == session.Status.FINISHED:
                players = dict(session.seats.values_list("number", "player"))
                for seat, won in points_for(league_places(rounds, set(players), set())).items():
                    points[players[seat]] += won
                    played[players[seat]] += 1
        rows = Standing.objects.filter(season__league=league, game="")
        shown = sorted((row.player_id, row.points, row.sessions) for row in rows)
        wrong += shown != sorted((player, points[player], played[player]) for player in played)
    print(json.dumps({"tables": tables, "wrong_standings": wrong}))


def _replay(session):
    """From the first event, without the checkpoints."""
    table = loading.load(session.pk).table
    game = table.rules.start(session.founders, session.options)
    lines, moves, rounds, stood_in = [], [], [], set()
    for data in session.events.values_list("data", flat=True):
        event, by, before = parse_event(data), data.get("by"), game
        game = game.apply(event)
        made_at = session.started_at.timestamp() + data["at"] / 1000
        lines.append((told(game, event, by, table).text, made_at))
        if data["type"] == "deal":
            stood_in = set()
        elif by == "bot":
            stood_in.add(event.seat)
        elif by is None and data["type"] in ("play", "pass", "lay", "slap"):
            cards = data.get("cards") or ([data["card"]] if "card" in data else [])
            moves.append((event.seat, before.moment, data["type"], *sorted(cards)))
        if game.rounds > before.rounds:
            finishes = game.finishes()
            rounds.append({f.seat: Showing(f.place, f.score, f.seat in stood_in) for f in finishes})
    finished = session.status == session.Status.FINISHED
    return {"lines": lines, "moves": moves, "finished": finished}, rounds


def _stored_rounds(session):
    rounds = defaultdict(dict)
    for each in Placing.objects.filter(round__session=session).select_related("seat"):
        rounds[each.round_id][each.seat.number] = Showing(each.place, each.score, each.stood_in)
    return list(rounds.values())
