"""Sends each viewer the regions that have changed since they were last sent any."""

from collections import deque
from collections.abc import Iterable

from games.live import scenes, screens
from games.live.room import Room
from games.live.screens import common
from games.live.screens.messages import Line, Signal, feed_html, signals_html
from games.live.screens.regions import Region, render
from games.live.screens.scene import Company
from games.live.viewer import Viewer

LINES_KEPT = 50

Shown = dict[str, Region]


class Audience:
    def __init__(self, lines: Iterable[Line]) -> None:
        self._feed = deque(lines, LINES_KEPT)
        self._company: Company | None = None
        self._public: Shown = {}
        self._private: dict[Viewer, Shown] = {}

    async def show(self, room: Room, now: float) -> None:
        frames = self._frames(room, now)
        goodbyes, room.goodbyes = room.goodbyes, []
        room.lines, room.signals, room.to_ping = [], [], []
        for viewer, html in frames:
            await viewer.send(html)
        for viewer, goodbye in goodbyes:
            await viewer.close(goodbye)

    def _frames(self, room: Room, now: float) -> list[tuple[Viewer, str]]:
        company = scenes.company_of(room)
        new_company = company != self._company
        if new_company:
            self._company = company
            stage = common.stage(company)
            if stage != self._public.get(stage.id):
                # A new stage comes with empty slots, so everyone needs everything again.
                self._public, self._private = {stage.id: stage}, {}
        scene, screen = scenes.scene_of(room, company), screens.SCREENS[room.table.game]
        public = [*common.public(company)] if new_company else []
        public += [
            common.clock(scenes.countdown_of(room)),
            *(screen.public(scene) if scene else ()),
        ]
        news = _changes(self._public, public) + (feed_html(room.lines) if room.lines else "")
        self._feed.extend(room.lines)

        frames = []
        self._private = {v: self._private.get(v, {}) for v in room.presence.viewers}
        for viewer, shown in self._private.items():
            person = viewer.person and room.presence.here[viewer.person.id]
            html = news if shown else self._everything()
            own = [*common.private(company, person)] if new_company or not shown else []
            if scene:
                view = room.game.view(room.table.playing_seat(person))
                own += screen.private(scene, view, person)
            html += _changes(shown, own) + _signals_for(viewer, room, now)
            if html:
                frames.append((viewer, html))
        return frames

    def _everything(self) -> str:
        return "".join(map(render, self._public.values())) + feed_html(self._feed, whole=True)


def _changes(shown: Shown, regions: Iterable[Region]) -> str:
    changed = [region for region in regions if shown.get(region.id) != region]
    shown.update((region.id, region) for region in changed)
    return "".join(map(render, changed))


def _signals_for(viewer: Viewer, room: Room, now: float) -> str:
    signals = [signal for target, signal in room.signals if target in (None, viewer)]
    if viewer in room.to_ping:
        keys = {"nonce": viewer.round_trips.ask(now), "now": round(now, 2)}
        signals.append(Signal("ping", "", keys))
    return signals_html(signals) if signals else ""
