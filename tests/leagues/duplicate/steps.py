"""A duplicate night's tables, made as an organiser makes them and given the results wanted."""

import re
from random import Random

from django.urls import reverse
from django.utils import timezone

from games.models import Event, GameSession, Placing, Round
from games.rules import GAMES
from games.rules.events import dump_event
from games.rules.game import Move
from games.rules.president.titles import title_for
from leagues.actions import seating
from leagues.models import Reply
from tests.forms import words_of


def seat(night, *tables):
    for player in (player for table in tables for player in table):
        here = {"coming": True, "checked_in": True}
        Reply.objects.update_or_create(night=night, player=player, defaults=here)
    made = seating.seat_by_hand(night, tables)
    night.refresh_from_db()
    return made


def begin(*tables):
    for table in tables:
        table.status, table.started_at = GameSession.Status.PLAYING, timezone.now()
        table.founders = table.seats.count()
        table.save()


def end(*tables):
    for table in tables:
        table.status, table.ended_at = GameSession.Status.FINISHED, timezone.now()
        table.save()


def score(table, *rounds, stood_in=()):
    """Each round gives the seats' places or, in Abroasta, their scores. Seat 0 has chair 0."""
    seats, game = list(table.seats.all()), GAMES[table.game]
    start = game.start(len(seats), table.options)
    for number, figures in enumerate(rounds, table.rounds.count() + 1):
        deal = start.event_for(len(seats) - 1, Move("deal"), Random(number))
        table.events.add(
            Event(number=number, data=dump_event(deal), checkpoint=start.checkpoint()), bulk=False
        )
        played = Round.objects.create(
            session=table,
            number=number,
            first_event=number,
            last_event=number,
            finished_at=timezone.now(),
        )
        Placing.objects.bulk_create(
            Placing(
                round=played,
                seat=each,
                place=sorted(figures).index(figure) + 1,
                title="" if table.game == "abroasta" else title_for(figure, len(seats)),
                score=figure if table.game == "abroasta" else None,
                stood_in=(each.number, number) in stood_in,
            )
            for each, figure in zip(seats, figures, strict=True)
        )


def hands_page(night, sitting=1):
    return reverse("night_hands", args=[night.league.slug, night.pk, sitting])


def percentages(page):
    """The sitting's ranking, by name."""
    ranking = words_of(page).partition("Percentage")[2].partition("On each hand")[0]
    return {name: float(figure) for name, figure in re.findall(r"(\w+) ([\d.]+)%", ranking)}


def cards_on(page):
    return re.findall(r"cards\.svg[^#\"]*#([2-9TJQKA][SHDC])\"", page.text)
