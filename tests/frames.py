"""Reads a table's socket as a browser would, without one."""

import re
from html import unescape

_SWAP = re.compile(r'<(?:div|ol) id="([\w-]+)" hx-swap-oob="(\w+)">')
_SIGNAL = re.compile(r'<i data-signal="(\w+)"([^>]*)>([^<]*)</i>')
_KEY = re.compile(r'data-([\w-]+)="([^"]*)"')


class Screen:
    """The regions that one viewer has been sent, each as it now stands."""

    def __init__(self):
        self.regions = {}
        self.feed = ""

    def take(self, frame):
        """Swaps a frame in, and returns its signals as dicts."""
        signals = []
        parts = _SWAP.split(frame)
        for region, style, html in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            html = html[: html.rindex("</")]
            if region == "signals":
                signals += [
                    {"name": name, "text": unescape(text), **dict(_KEY.findall(keys))}
                    for name, keys, text in _SIGNAL.findall(html)
                ]
            elif region == "feed":
                self.feed = (self.feed if style == "beforeend" else "") + html
            elif region == "stage":
                self.regions = {region: html}
            else:
                self.regions[region] = html
        return signals

    def text(self, region):
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", self.regions.get(region, ""))).split())

    def data(self, region, key):
        return re.findall(f'data-{key}="([^"]*)"', self.regions.get(region, ""))

    @property
    def moment(self):
        return self.data("clock", "moment")[0]

    @property
    def seat(self):
        return int(seat) if (seat := self.data("me", "seat")[0]) else None

    @property
    def over(self):
        return "data-over" in self.regions.get("me", "")

    @property
    def hand(self):
        return self.data("hand", "card")

    @property
    def phase(self):
        """Of an Abroasta round."""
        return next(iter(self.data("actions", "phase")), None)

    def places(self):
        return [html for region, html in self.regions.items() if region.startswith("place-")]

    def free_piles(self):
        return [
            int(n) for html in self.places() for n in re.findall(r'pile" data-pile="(\d+)', html)
        ]

    def cards_that_fit(self):
        """Worked out from the piles on show, as a player must."""
        places, ranks = "".join(self.places()), "A23456789TJQKA"
        tops = re.findall(r'class="top" data-key="(\w)', places)
        wanted = {ranks[ranks.index(top) + 1] for top in tops}
        aces = {"A" + suit.upper() for suit in re.findall(r"place for the ace of (\w)", places)}
        return [card for card in self.hand if card[0] in wanted or card in aces]

    def next_move(self):
        """The command of a plain player who looks only at the screen, if it has one to send."""
        keys, actions = None, self.regions.get("actions", "")
        if self.phase == "race":
            keys = next(({"move": "lay", "cards": [c]} for c in self.cards_that_fit()), None)
        elif self.phase == "slap":
            if "data-my-turn" in actions:
                keys = {"move": "slap", "pile": self.free_piles()[0]}
        elif "data-plays" in actions:
            if plays := self.data("actions", "plays")[0]:
                usable = [card for card in self.hand if card[0] in (plays[0], "X")]
                keys = {"move": "play", "cards": usable[: int(plays[1], 36)]}
            elif "data-my-turn" in actions:
                keys = {"move": "pass"}
        elif moves := self.data("actions", "move"):
            keys = {"move": moves[0]}
        return keys and {"do": "move", "moment": self.moment, **keys}
