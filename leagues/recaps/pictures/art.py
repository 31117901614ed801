"""The site's colours, and its own drawings as bitmaps."""

from collections.abc import Sequence
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from django.contrib.staticfiles import finders
from PIL import Image, ImageChops, ImageDraw, ImageOps
from resvg_py import svg_to_bytes

from accounts.avatars import Avatar
from leagues.crests import Crest

WIDTH, HEIGHT = 1200, 630
"""What chat programs expect of a link's picture."""

# As in site/tokens.css and site/avatars.css.
FELT_LIGHT, FELT_DEEP = "#1c6549", "#0d3326"
ON_FELT, ON_FELT_SOFT = "#f7f2e4", "#c9dccf"
BRASS, BRASS_BRIGHT, ON_BRASS = "#e2bc66", "#f0d083", "#2a1f05"
PAPER, LINE, INK, INK_SOFT, ACCENT_INK = "#fffcf4", "#dcd2ba", "#1d2320", "#555c54", "#77540d"
GOOD, BAD = "#17663f", "#a8232f"
HUES = {
    "teal": "#1fa8a0",
    "orange": "#f58a2e",
    "violet": "#8f6fe8",
    "lime": "#a5d13f",
    "red": "#e5483f",
    "sky": "#6cc3f2",
    "gold": "#f5c93a",
    "plum": "#b548b0",
    "green": "#3a9e4d",
    "pink": "#f79ac0",
    "blue": "#3a6fdb",
    "brown": "#9a6540",
    "mint": "#9fe3c2",
    "wine": "#9c2848",
    "slate": "#7c8b9c",
    "olive": "#85852e",
}
_AVATARS, _CRESTS, _PROPS = "accounts/avatars.svg", "leagues/crests.svg", "games/props.svg"
_RAY = 6


@lru_cache(maxsize=64)
def portrait(avatar: Avatar, size: int) -> Image.Image:
    return _from_sheet(
        _AVATARS,
        '<clipPath id="round"><circle cx="32" cy="32" r="32"/></clipPath>'
        f'<g clip-path="url(#round)"><rect width="64" height="64" fill="{HUES[avatar.colour]}"/>'
        f'<use href="#{avatar.figure}"/></g>',
        (64, 64),
        size,
    )


def crest(bearing: Crest, width: int) -> Image.Image:
    return _from_sheet(
        _CRESTS,
        f'<use href="#field" fill="{HUES[bearing.colour]}"/>'
        f'<use href="#trim" fill="{HUES[bearing.trim]}"/><use href="#{bearing.emblem}"/>',
        (64, 72),
        width,
    )


def laurel(width: int) -> Image.Image:
    return _from_sheet(_PROPS, '<use href="#laurel"/>', (120, 100), width)


def in_the_worst_chair(avatars: Sequence[Avatar], size: int) -> Image.Image:
    """It has room for two."""
    chair, box = (
        _from_sheet(_PROPS, f'<use href="#{part}-3"/>', (100, 100), size)
        for part in ("chair", "worn")
    )
    spots = [(60, 20, 26)] if len(avatars) == 1 else [(46, 8, 34), (46, 46, 34)]
    for avatar, per_cent in zip(avatars, spots, strict=False):
        width, x, y = (size * each // 100 for each in per_cent)
        chair.alpha_composite(portrait(avatar, width), (x, y))
    chair.alpha_composite(box)
    return chair


def icon(size: int) -> Image.Image:
    return _bitmap(_static("site/icon.svg"), size)


def triangle(size: int, colour: str, *, up: bool) -> Image.Image:
    corners = "0,9 10,9 5,1" if up else "0,1 10,1 5,9"
    return _bitmap(_svg((10, 10), f'<polygon points="{corners}" fill="{colour}"/>'), size)


def slab(size: tuple[int, int], radius: int, top: str, bottom: str = "") -> Image.Image:
    """A rectangle with round corners, shaded from top to bottom."""
    ramp = Image.linear_gradient("L").resize(size)
    shaded = ImageOps.colorize(ramp, top, bottom or top)
    # Pillow's shapes have hard edges, which shrinking softens.
    mask = Image.new("L", (size[0] * 3, size[1] * 3))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), radius * 3, fill=255)
    shaded.putalpha(mask.reduce(3))
    return shaded


@lru_cache(maxsize=2)
def felt(centre: int) -> Image.Image:
    """Lit from the foot of the picture, at this distance from its left."""
    reach = WIDTH * 2
    dimming = Image.radial_gradient("L").resize((reach * 3 // 4,) * 2, Image.Resampling.BILINEAR)
    dark = Image.new("L", (WIDTH, HEIGHT), 255)
    dark.paste(dimming, (centre - dimming.width // 2, HEIGHT - 100 - dimming.height // 2))
    dark = dark.point(lambda level: min(255, level * 3 // 2))
    cloth = ImageOps.colorize(dark, FELT_LIGHT, FELT_DEEP)
    rays = Image.new("L", (WIDTH * 2, HEIGHT * 2))
    around = (centre * 2 - reach, HEIGHT * 2 - reach, centre * 2 + reach, HEIGHT * 2 + reach)
    for angle in range(180 - _RAY // 2, 360, _RAY * 2):
        ImageDraw.Draw(rays).pieslice(around, angle, angle + _RAY, fill=30)
    cloth.paste(BRASS_BRIGHT, mask=ImageChops.multiply(rays.reduce(2), ImageChops.invert(dark)))
    return cloth


def _from_sheet(sheet: str, drawing: str, box: tuple[int, int], width: int) -> Image.Image:
    symbols = _static(sheet).partition(">")[2].rpartition("</svg>")[0]
    return _bitmap(_svg(box, symbols + drawing), width)


def _svg(box: tuple[int, int], drawing: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {box[0]} {box[1]}">{drawing}</svg>'
    )


def _bitmap(svg: str, width: int) -> Image.Image:
    png = svg_to_bytes(svg, width=width, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGBA")


@cache
def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text("utf-8")
