"""Sends each viewer the regions that have changed since they were last sent any."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from games.access.people import Person
from games.live.screens import common, from_room, guide, talk
from games.live.screens.countdown import Countdown, clock, countdown_of
from games.live.screens.feed import feed_html, signals_html
from games.live.screens.regions import Region, render
from games.live.screens.scene import Overview, Scene, Screen
from games.live.screens.transcript import Transcript
from games.live.state.feed import FeedItem, Signal
from games.live.state.room import Room
from games.live.state.viewer import Viewer

Regions = dict[str, Region]
"""As they were last sent, by id."""


@dataclass(slots=True)
class Shown:
    """What one viewer alone was last sent, and as whom."""

    person: Person | None = None
    regions: Regions = field(default_factory=dict)


class Audience:
    def __init__(self, feed: Iterable[FeedItem]) -> None:
        self._transcript = Transcript(feed)
        self._overview: Overview | None = None
        self._overview_key: object = None
        self._drawn_from: object = None
        self._presence_changes = -1
        self._public: Regions = {}
        self._private: dict[Viewer, Shown] = {}

    async def show(self, room: Room, now: float) -> None:
        frames = self.frames(room)
        for viewer, signals in _signals(room, now).items():
            frames[viewer] = frames.get(viewer, "") + signals_html(signals, viewer.language)
        closings, room.closings = room.closings, []
        room.feed, room.signals, room.to_ping = [], [], []
        for viewer, html in frames.items():
            if html:
                await viewer.send(html)
        for viewer, code in closings:
            await viewer.close(code)

    def frames(self, room: Room) -> dict[Viewer, str]:
        overview, new_overview = self._current_overview(room)
        countdown, mood = countdown_of(room), from_room.mood_of(room)
        drawn_from = (room.progress, countdown, mood)
        revised = self._transcript.revise(room)
        has_moved = new_overview or room.feed or revised or drawn_from != self._drawn_from
        self._drawn_from = drawn_from
        newcomers = self._newcomers(room)
        if not (has_moved or newcomers):
            return {}
        scene = from_room.scene_of(room, overview, mood)
        changed = _changed(self._public, _public_regions(overview, scene, countdown, new_overview))
        lines = self._transcript.take_news(room)
        if revised:
            lines = self._transcript.everything()

        frames: dict[Viewer, str] = {}
        news: dict[str, str] = {}
        # One more in a crowd is shown the table, and the others are sent nothing.
        for viewer, shown in (self._private if has_moved else newcomers).items():
            language = viewer.language
            if language not in news:
                news[language] = _html(changed, language)
                if lines or revised:
                    news[language] += feed_html(lines, language, whole=revised)
            html = news[language] if shown.regions else self._everything(language)
            with_backdrop = new_overview or viewer in newcomers
            own = _own_regions(room, shown.person, overview, scene, with_backdrop)
            frames[viewer] = html + _html(_changed(shown.regions, own), language)
        return frames

    def _newcomers(self, room: Room) -> dict[Viewer, Shown]:
        """Those who have been sent nothing yet, or whose name or standing has changed since."""
        presence, newcomers = room.presence, {}
        if presence.changes != self._presence_changes:
            self._presence_changes, before, self._private = presence.changes, self._private, {}
            for viewer in presence.viewers:
                self._private[viewer] = shown = before.get(viewer) or Shown()
                person = viewer.person and presence.here[viewer.person.id]
                if shown.person is not person or not shown.regions:
                    shown.person, newcomers[viewer] = person, shown
        return newcomers

    def _current_overview(self, room: Room) -> tuple[Overview, bool]:
        """And whether it has changed."""
        key, before = from_room.overview_key(room), self._overview
        if before and key == self._overview_key:
            return before, False
        self._overview_key, self._overview = key, from_room.overview_of(room)
        stage = common.stage(self._overview)
        if stage != self._public.get(stage.id):
            # A new stage comes with new slots, so everyone needs everything again.
            self._public, self._private, self._presence_changes = {stage.id: stage}, {}, -1
        return self._overview, self._overview != before

    def _everything(self, language: str) -> str:
        feed = feed_html(self._transcript.everything(), language, whole=True)
        return _html(self._public.values(), language) + feed


def _public_regions(
    overview: Overview, scene: Scene | None, countdown: Countdown, with_backdrop: bool
) -> list[Region]:
    regions = [clock(countdown)]
    if with_backdrop:
        regions += common.public(overview)
    if scene:
        screen: Screen = overview.table.spec.screen
        if with_backdrop:
            regions += screen.public_backdrop(scene)
        regions += screen.public(scene)
    return regions


def _own_regions(
    room: Room, person: Person | None, overview: Overview, scene: Scene | None, with_backdrop: bool
) -> list[Region]:
    regions = list(common.private(overview, person)) if with_backdrop else []
    if with_backdrop and person:
        regions.append(talk.voice(overview, person))
    if scene:
        screen: Screen = room.table.spec.screen
        view = room.game.view(room.table.playing_seat(person))
        regions += screen.private(scene, view, person)
        if with_backdrop:
            regions += screen.private_backdrop(scene, view)
        if person and room.table.purpose:
            regions += guide.instruction(room.table, view)
    return regions


def _changed(shown: Regions, regions: Iterable[Region]) -> list[Region]:
    """Those that differ from what was shown, which they now replace."""
    changed = []
    for region in regions:
        if shown.get(region.id) != region:
            shown[region.id] = region
            changed.append(region)
    return changed


def _html(regions: Iterable[Region], language: str) -> str:
    return "".join([render(region, language) for region in regions])


def _signals(room: Room, now: float) -> dict[Viewer, list[Signal]]:
    here, signals = room.presence.viewers, defaultdict(list)
    for target, signal in room.signals:
        for viewer in here if target is None else here.keys() & {target}:
            signals[viewer].append(signal)
    for viewer in here.keys() & room.to_ping:
        keys = {"nonce": viewer.round_trips.ask(now), "now": round(now, 2)}
        signals[viewer].append(Signal("ping", "", keys))
    return signals
