"""The links by which people join a league."""

from leagues.models import Invitation, League


def invite(league: League) -> Invitation:
    return league.invitations.create()


def revoke(invitation: Invitation) -> None:
    invitation.delete()


def revoke_up_to(league: League, newest: int) -> bool:
    """Spares a link made since the page was drawn. Returns whether there were any."""
    return league.invitations.filter(pk__lte=newest).delete()[0] > 0
