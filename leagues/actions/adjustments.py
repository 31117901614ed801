"""Giving, changing and withdrawing bonus and penalty points."""

from datetime import date
from decimal import Decimal

from django.db import transaction
from django.urls import reverse

from accounts.models import Player
from games.refusals import AlreadyDone
from games.rules.messages import Message
from games.rules.numbers import decimal_in_words
from leagues.actions.errors import NotAllowed
from leagues.actions.locking import lock_league
from leagues.ledger.outdating import retally
from leagues.models import League
from leagues.models.notices import Notice
from leagues.models.results import Adjustment
from leagues.notices.posting import post


@transaction.atomic
def give_points(
    league: League,
    player: Player,
    amount: Decimal,
    reason: str,
    *,
    by: Player | None,
    day: date | None = None,
    game: str = "",
) -> Adjustment:
    """A penalty is negative. The very same points are given once, whoever asks again."""
    lock_league(league.pk)
    if not league.club.memberships.filter(player=player).exists():
        raise NotAllowed("{name} is not a member of the league.", name=player.name)
    terms = {"amount": amount, "reason": reason, "day": day or league.today(), "game": game}
    if same := league.adjustments.filter(player=player, withdrawn=False, **terms).first():
        return same
    adjustment = Adjustment(league=league, player=player, by=by, **terms)
    _check(adjustment)
    adjustment.save()
    retally(league, adjustment.day)
    _tell(adjustment, _news_of(adjustment), by)
    return adjustment


@transaction.atomic
def change_points(
    adjustment: Adjustment, by: Player | None, *, amount: Decimal, reason: str, day: date, game: str
) -> None:
    old = Adjustment.objects.select_for_update().get(pk=adjustment.pk)
    if old.withdrawn:
        raise NotAllowed("These points have been withdrawn. Restore them before changing them.")
    if (old.amount, old.reason, old.day, old.game) == (amount, reason, day, game):
        return
    adjustment.amount, adjustment.reason, adjustment.day, adjustment.game = (
        amount,
        reason,
        day,
        game,
    )
    adjustment.by, adjustment.revision, adjustment.withdrawn = by, old.revision + 1, False
    _check(adjustment)
    adjustment.save(update_fields=["amount", "reason", "day", "game", "by", "revision"])
    retally(adjustment.league, min(old.day, day))
    news = Message(
        "Your bonus or penalty points were changed from {old} to {new}",
        old=_signed(old.amount),
        new=_signed(amount),
    )
    _tell(adjustment, news if old.amount != amount else _news_of_detail(adjustment), by)


@transaction.atomic
def withdraw_points(adjustment: Adjustment, by: Player | None, withdrawn: bool = True) -> None:
    """They stay on the list, struck out, and can be restored."""
    adjustment.refresh_from_db(from_queryset=Adjustment.objects.select_for_update())
    if adjustment.withdrawn == withdrawn:
        if withdrawn:
            raise AlreadyDone("These points had already been withdrawn.")
        raise AlreadyDone("These points already count.")
    adjustment.withdrawn, adjustment.revision = withdrawn, adjustment.revision + 1
    adjustment.save(update_fields=["withdrawn", "revision"])
    retally(adjustment.league, adjustment.day)
    _tell(adjustment, _news_of(adjustment), by)


def _check(adjustment: Adjustment) -> None:
    if not adjustment.amount:
        raise NotAllowed("No points would change nothing.")
    if not adjustment.reason:
        raise NotAllowed("Give a reason. Members will see it.")
    if adjustment.day > adjustment.league.today():
        raise NotAllowed("Points cannot be given for a day that has not come.")


def _news_of(adjustment: Adjustment) -> Message:
    points = _signed(adjustment.amount)
    match adjustment.amount > 0, adjustment.withdrawn:
        case True, False:
            return Message("Bonus points for you: {points}", points=points)
        case False, False:
            return Message("Penalty points for you: {points}", points=points)
        case True, True:
            return Message("Your bonus of {points} was withdrawn", points=points)
        case _:
            return Message("Your penalty of {points} was withdrawn", points=points)


def _news_of_detail(adjustment: Adjustment) -> Message:
    return Message(
        "The reason, day or game of your {points} was changed", points=_signed(adjustment.amount)
    )


def _signed(amount: Decimal) -> str:
    return decimal_in_words(f"{Decimal(amount).normalize():+f}".replace("-", "−"))


def _tell(adjustment: Adjustment, headline: Message, by: Player | None) -> None:
    post(
        adjustment.league,
        Notice.Kind.MEMBERSHIP,
        f"points:{adjustment.pk}:{adjustment.revision}",
        headline,
        path=reverse("league_adjustments", args=[adjustment.league.slug]),
        details=[adjustment.reason],
        to=[adjustment.player_id],
        by=by,
    )
