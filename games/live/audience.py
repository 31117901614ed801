"""Sends each viewer the regions that have changed since they were last sent any."""

from collections import deque
from collections.abc import Iterable, Iterator

from games.live import scenes, screens
from games.live.room import Room
from games.live.screens import common
from games.live.screens.messages import Line, Signal, feed_html, signals_html
from games.live.screens.regions import Region, render
from games.live.screens.scene import Company, Scene
from games.live.viewer import Viewer

LINES_KEPT = 50

Shown = dict[str, Region]


class Audience:
    def __init__(self, lines: Iterable[Line]) -> None:
        self._feed = deque(lines, LINES_KEPT)
        self._company: Company | None = None
        self._company_key: object = None
        self._drawn_from: object = None
        self._public: Shown = {}
        self._private: dict[Viewer, Shown] = {}

    async def show(self, room: Room, now: float) -> None:
        frames = self.frames(room)
        for viewer in room.presence.viewers if room.signals or room.to_ping else ():
            frames[viewer] = frames.get(viewer, "") + _signals_for(viewer, room, now)
        goodbyes, room.goodbyes = room.goodbyes, []
        room.lines, room.signals, room.to_ping = [], [], []
        for viewer, html in frames.items():
            if html:
                await viewer.send(html)
        for viewer, goodbye in goodbyes:
            await viewer.close(goodbye)

    def frames(self, room: Room) -> dict[Viewer, str]:
        company, new_company = self._current_company(room)
        countdown = scenes.countdown_of(room)
        drawn_from = (room.progress, countdown, scenes.mood_of(room), tuple(room.presence.viewers))
        if not new_company and not room.lines and drawn_from == self._drawn_from:
            return {}
        self._drawn_from = drawn_from
        scene, screen = scenes.scene_of(room, company), screens.SCREENS[room.table.game]
        public = [common.clock(countdown)]
        if new_company:
            public += [*common.public(company), *(screen.public_backdrop(scene) if scene else ())]
        if scene:
            public += screen.public(scene)
        news = _changes(self._public, public) + (feed_html(room.lines) if room.lines else "")
        self._feed.extend(room.lines)

        frames = {}
        self._private = {v: self._private.get(v, {}) for v in room.presence.viewers}
        for viewer, shown in self._private.items():
            html = news if shown else self._everything()
            own = _own_regions(room, viewer, company, scene, new_company or not shown)
            frames[viewer] = html + _changes(shown, own)
        return frames

    def _current_company(self, room: Room) -> tuple[Company, bool]:
        """And whether it may have changed."""
        key = scenes.company_key(room)
        if self._company and key == self._company_key:
            return self._company, False
        self._company_key, self._company = key, scenes.company_of(room)
        stage = common.stage(self._company)
        if stage != self._public.get(stage.id):
            # A new stage comes with new slots, so everyone needs everything again.
            self._public, self._private = {stage.id: stage}, {}
        return self._company, True

    def _everything(self) -> str:
        return "".join(map(render, self._public.values())) + feed_html(self._feed, whole=True)


def _own_regions(
    room: Room, viewer: Viewer, company: Company, scene: Scene | None, with_backdrop: bool
) -> Iterator[Region]:
    person = viewer.person and room.presence.here[viewer.person.id]
    if with_backdrop:
        yield from common.private(company, person)
    if scene:
        screen = screens.SCREENS[room.table.game]
        view = room.game.view(room.table.playing_seat(person))
        yield from screen.private(scene, view, person)
        if with_backdrop:
            yield from screen.private_backdrop(scene, view)


def _changes(shown: Shown, regions: Iterable[Region]) -> str:
    html = ""
    for region in regions:
        if shown.get(region.id) != region:
            shown[region.id] = region
            html += render(region)
    return html


def _signals_for(viewer: Viewer, room: Room, now: float) -> str:
    signals = [signal for target, signal in room.signals if target in (None, viewer)]
    if viewer in room.to_ping:
        keys = {"nonce": viewer.round_trips.ask(now), "now": round(now, 2)}
        signals.append(Signal("ping", "", keys))
    return signals_html(signals) if signals else ""
