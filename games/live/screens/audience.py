"""Sends each viewer the regions that have changed since they were last sent any."""

from collections import deque
from collections.abc import Iterable

from games.live.screens import common, from_room
from games.live.screens.feed import feed_html, signals_html
from games.live.screens.regions import Region, render
from games.live.screens.scene import Countdown, Overview, Scene, Screen
from games.live.state.feed import FeedItem, Signal
from games.live.state.room import Room
from games.live.state.viewer import Viewer

FEED_ITEMS_KEPT = 50

Regions = dict[str, Region]
"""As they were last sent, by id."""


class Audience:
    def __init__(self, feed: Iterable[FeedItem]) -> None:
        self._feed = deque(feed, FEED_ITEMS_KEPT)
        self._overview: Overview | None = None
        self._overview_key: object = None
        self._drawn_from: object = None
        self._public: Regions = {}
        self._private: dict[Viewer, Regions] = {}

    async def show(self, room: Room, now: float) -> None:
        frames = self.frames(room)
        for viewer in room.presence.viewers if room.signals or room.to_ping else ():
            frames[viewer] = frames.get(viewer, "") + _signals_for(viewer, room, now)
        closings, room.closings = room.closings, []
        room.feed, room.signals, room.to_ping = [], [], []
        for viewer, html in frames.items():
            if html:
                await viewer.send(html)
        for viewer, code in closings:
            await viewer.close(code)

    def frames(self, room: Room) -> dict[Viewer, str]:
        overview, new_overview = self._current_overview(room)
        countdown = from_room.countdown_of(room)
        mood, viewers = from_room.mood_of(room), tuple(room.presence.viewers)
        drawn_from = (room.progress, countdown, mood, viewers)
        if not new_overview and not room.feed and drawn_from == self._drawn_from:
            return {}
        self._drawn_from = drawn_from
        scene = from_room.scene_of(room, overview, mood)
        changed = _changed(self._public, _public_regions(overview, scene, countdown, new_overview))
        self._feed.extend(room.feed)

        frames: dict[Viewer, str] = {}
        news: dict[str, str] = {}
        if viewers != tuple(self._private):
            self._private = {viewer: self._private.get(viewer, {}) for viewer in viewers}
        for viewer, shown in self._private.items():
            language = viewer.language
            if language not in news:
                news[language] = _html(changed, language)
                news[language] += feed_html(room.feed, language) if room.feed else ""
            html = news[language] if shown else self._everything(language)
            own = _own_regions(room, viewer, overview, scene, new_overview or not shown)
            frames[viewer] = html + _html(_changed(shown, own), language)
        return frames

    def _current_overview(self, room: Room) -> tuple[Overview, bool]:
        """And whether it may have changed."""
        key = from_room.overview_key(room)
        if self._overview and key == self._overview_key:
            return self._overview, False
        self._overview_key, self._overview = key, from_room.overview_of(room)
        stage = common.stage(self._overview)
        if stage != self._public.get(stage.id):
            # A new stage comes with new slots, so everyone needs everything again.
            self._public, self._private = {stage.id: stage}, {}
        return self._overview, True

    def _everything(self, language: str) -> str:
        return _html(self._public.values(), language) + feed_html(self._feed, language, whole=True)


def _public_regions(
    overview: Overview, scene: Scene | None, countdown: Countdown, with_backdrop: bool
) -> list[Region]:
    regions = [common.clock(countdown)]
    if with_backdrop:
        regions += common.public(overview)
    if scene:
        screen: Screen = overview.table.spec.screen
        if with_backdrop:
            regions += screen.public_backdrop(scene)
        regions += screen.public(scene)
    return regions


def _own_regions(
    room: Room, viewer: Viewer, overview: Overview, scene: Scene | None, with_backdrop: bool
) -> list[Region]:
    person = viewer.person and room.presence.here[viewer.person.id]
    regions = list(common.private(overview, person)) if with_backdrop else []
    if scene:
        screen: Screen = room.table.spec.screen
        view = room.game.view(room.table.playing_seat(person))
        regions += screen.private(scene, view, person)
        if with_backdrop:
            regions += screen.private_backdrop(scene, view)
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


def _signals_for(viewer: Viewer, room: Room, now: float) -> str:
    signals = [signal for target, signal in room.signals if target in (None, viewer)]
    if viewer in room.to_ping:
        keys = {"nonce": viewer.round_trips.ask(now), "now": round(now, 2)}
        signals.append(Signal("ping", "", keys))
    return signals_html(signals, viewer.language) if signals else ""
