"""Puts a stored notice into words, in the language that is active."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.links import shareable
from games.rules.messages import Message, parse_message
from games.templatetags.previews import previewed
from games.words import in_words
from leagues.carriers.letters import Outgoing
from leagues.models import Notice
from leagues.models.notices import Channel
from leagues.notices.times import when

_ABOUT_A_NIGHT = (Notice.Kind.NIGHT, Notice.Kind.DAY_BEFORE, Notice.Kind.SOON)
_SHORTEST_TTL = timedelta(minutes=1)


def stored_words(stored: Any) -> str:
    return in_words(parse_message(stored))


@dataclass(frozen=True)
class Worded:
    notice: Notice

    @property
    def headline(self) -> str:
        return stored_words(self.notice.headline)

    @property
    def details(self) -> list[str]:
        return [stored_words(line) for line in self.notice.details]

    @property
    def title(self) -> str:
        """For where nothing else says which league is speaking. It is always one line."""
        league = self.notice.league.name
        title = Message("{league}: {headline}", league=league, headline=self.headline)
        return " ".join(in_words(title).split())

    @property
    def shows_plan(self) -> bool:
        """A table is ready when it is ready, whenever and wherever its night began."""
        return self.notice.night is not None and self.notice.kind in _ABOUT_A_NIGHT

    @property
    def call_link(self) -> str:
        night = self.notice.night
        return night.call_link if night and self.notice.kind != Notice.Kind.RECAP else ""

    def plan(self, *, with_call: bool) -> Iterator[Message]:
        if (night := self.notice.night) and self.shows_plan:
            yield Message("When: {time}", time=when(night.starts_at, self.notice.league))
            if night.place:
                yield Message("Where: {place}", place=night.place)
        if with_call and self.call_link:
            yield Message("Call: {link}", link=self.call_link)

    def outgoing(self, channel: str) -> Outgoing:
        notice, link = self.notice, shareable(self.notice.path)
        # A phone's banner has no link to tap but its own.
        plan = self.plan(with_call=channel != Channel.PUSH)
        return Outgoing(
            title=self.title,
            body="\n".join([*map(in_words, plan), *self.details]),
            link=previewed(link) if channel == Channel.CHAT else link,
            # On a phone, the latest word on a night takes the place of the one before.
            tag=notice.path if notice.kind in _ABOUT_A_NIGHT else f"notice-{notice.pk}",
            ttl=max(notice.expires_at - timezone.now(), _SHORTEST_TTL),
        )
