"""A recap's picture: the headline over a podium on the felt, and beside it a card of the rest."""

from PIL import Image, ImageFilter

from games.podium import Placed, Step
from games.rules.messages import Message
from leagues.crests import Crest
from leagues.recaps.facts import Kind
from leagues.recaps.pictures import art
from leagues.recaps.pictures.canvas import CENTRE, RIGHT, Canvas, Type
from leagues.recaps.pictures.fonts import Style
from leagues.recaps.pictures.runs import as_letter
from leagues.recaps.wording import LastPlace, Mover, Person, Record, Row, Story, names_of

MARGIN, STAGE = 40, 720
MIDDLE = MARGIN + STAGE // 2
CARD_LEFT, CARD_MIDDLE, CARD = 796, 321, (368, 560)
PAD = 22

LEAGUE = Type(Style.TITLE, 36, art.ON_FELT, 20)
OCCASION = Type(Style.BOLD, 24, art.BRASS_BRIGHT, 18)
HEADLINE = Type(Style.TITLE, 74, art.ON_FELT, 24)
REMARK = Type(Style.PLAIN, 24, art.ON_FELT_SOFT, 18)
NAME = Type(Style.BOLD, 30, art.ON_FELT, 18)
PLACE = Type(Style.TITLE, 44, art.ON_BRASS)
POINTS = Type(Style.BOLD, 20, art.ON_BRASS, 14)
LABEL = Type(Style.BOLD, 20, art.ACCENT_INK, 14)
ENTRY = Type(Style.BOLD, 24, art.INK, 16)
FIGURE = Type(Style.PLAIN, 22, art.INK_SOFT, 16)

STEPS = {
    1: (132, "#f6dc94", "#d4a540"),
    2: (108, "#e9edf0", "#b3bcc4"),
    3: (90, "#dba877", "#b9814b"),
}
"""The height and metal of each, as in games/podium.css."""
SHARES = {1: 1, 2: 1.7, 3: 2.4}
"""How wide a step is, by how many stand on it. Any more are a crowd."""
CROWD_SHARE, FACES_IN_A_CROWD = 1.7, 5


def draw_recap(story: Story) -> bytes:
    canvas = Canvas(art.felt(MIDDLE))
    draw_colours(canvas, story.crest)
    canvas.put(art.crest(story.crest, 72), MARGIN, 34)
    canvas.write(story.league, LEAGUE, MARGIN + 88, 70, STAGE - 88)
    canvas.write(story.occasion, OCCASION, MARGIN + 88, 105, STAGE - 88)
    headline = HEADLINE.set_in(story.headline, STAGE, 112 if story.remark else 140)
    middle = 186 if story.remark else 200
    canvas.write_block(headline, MIDDLE, middle, CENTRE)
    canvas.write(story.remark, REMARK, MIDDLE, middle + headline.height / 2 + 26, STAGE, CENTRE)
    _draw_podium(canvas, story)
    _lay_on(canvas, _Card().draw(story))
    return canvas.png()


def draw_colours(canvas: Canvas, crest: Crest) -> None:
    """A ribbon of the league's, along the top."""
    stripe = art.WIDTH // 15
    for number, x in enumerate(range(0, art.WIDTH, stripe)):
        canvas.fill((x, 0, x + stripe, 12), art.HUES[crest.trim if number % 2 else crest.colour])
    canvas.fill((0, 12, art.WIDTH, 15), art.BRASS)


def _draw_podium(canvas: Canvas, story: Story) -> None:
    steps = sorted(story.podium.steps, key=lambda step: step.place != 2)
    shares = [SHARES.get(len(step.people), CROWD_SHARE) for step in steps]
    unit = min(260, STAGE / (sum(shares) or 1))
    left = MIDDLE - unit * sum(shares) / 2
    for step, share in zip(steps, shares, strict=True):
        x, width = left + unit * share / 2, round(unit * share) - 8
        floor = _draw_step(canvas, step, story.kind, x, width) - 6
        draw = _draw_people if len(step.people) in SHARES else _draw_crowd
        draw(canvas, step.people, x, floor, width)
        left += unit * share


def _draw_step(canvas: Canvas, step: Step, kind: Kind, x: float, width: int) -> int:
    """Returns where its top is."""
    height, *metal = STEPS[step.place]
    top, note = art.HEIGHT - height, step.people[0].note
    canvas.put(art.slab((width, height + 12), 12, *metal), x, top, CENTRE)
    figure = top + height / 2 + (2 if note else 16)
    canvas.write(str(step.place), PLACE, x, figure, width, CENTRE)
    if note:
        # A session has points of its own, and in Abroasta the fewest win.
        points = (
            Message("{points} league points", points=note)
            if kind == Kind.SESSION
            else Message("{points} points", points=note)
        )
        canvas.write(points, POINTS, x, figure + 30, width - 24, CENTRE)
    return top


def _draw_people(
    canvas: Canvas, people: tuple[Placed, ...], x: float, floor: int, width: int
) -> None:
    column, have_won = width // len(people), people[0].place == 1
    size = min(128, column * 2 // 3) if have_won else min(108, column - 16)
    names = [NAME.set_in(_caption(each), column - 8, 54) for each in people]
    tallest = max(name.height for name in names)
    top = floor - tallest - size - (size // 4 if have_won else 4)
    for number, (each, name) in enumerate(zip(people, names, strict=True)):
        middle = x + (number - (len(people) - 1) / 2) * column
        canvas.write_block(name, middle, floor - tallest / 2, CENTRE)
        if have_won:
            canvas.put(art.laurel(size * 3 // 2), middle, top, CENTRE)
        canvas.put(art.portrait(each.avatar, size), middle, top, CENTRE)


def _draw_crowd(
    canvas: Canvas, people: tuple[Placed, ...], x: float, floor: int, width: int
) -> None:
    names = NAME.set_in(names_of(each.name for each in people), width - 8, 54)
    canvas.write_block(names, x, floor - names.height / 2, CENTRE)
    faces, size = people[:FACES_IN_A_CROWD], 96
    pitch = (width - size) / (len(faces) - 1)
    for number, each in enumerate(faces):
        middle = x + (number - (len(faces) - 1) / 2) * pitch
        canvas.put(art.portrait(each.avatar, size), middle, floor - names.height - size - 4, CENTRE)


def _caption(person: Person | Placed) -> str:
    """By a portrait, a name that is drawn as that portrait would only repeat it."""
    return "" if person.name == as_letter(person.avatar) else person.name


def _lay_on(canvas: Canvas, card: Image.Image) -> None:
    card.putalpha(art.slab(card.size, 20, art.PAPER).getchannel("A"))
    shadow = Image.new("RGBA", (card.width + 60, card.height + 60))
    shadow.paste((0, 0, 0, 120), (30, 30), card)
    top = CARD_MIDDLE - card.height // 2
    canvas.put(shadow.filter(ImageFilter.BoxBlur(10)), CARD_LEFT - 30, top - 22)
    canvas.put(card, CARD_LEFT, top)


class _Card:
    """Filled from the top with the news and as much of the table as fits, and then cut to size."""

    LEFT, RIGHT = PAD, CARD[0] - PAD
    HEADING, ROW, RECORD, BRAND = 42, 40, 62, 50
    WIDTH, FOOT = RIGHT - LEFT, CARD[1] - BRAND

    def __init__(self) -> None:
        self._canvas, self._y = Canvas(Image.new("RGB", CARD, art.PAPER)), 10

    def draw(self, story: Story) -> Image.Image:
        if story.last:
            self._last_place(story.last)
        records = story.records[:2]
        kept = self.HEADING + self.RECORD * len(records) if records else 0
        if movers := story.movers[: self._rows_above(self.FOOT - kept)]:
            self._heading(story.movers_heading)
            for mover in movers:
                self._mover(mover)
        if records:
            self._heading(Message.plural("Record broken", "Records broken", len(story.records)))
            for record in records:
                self._record(record)
        # A few places would only repeat the podium.
        if story.rows and (room := self._rows_above(self.FOOT)) >= min(4, len(story.rows)):
            self._heading(story.table_heading)
            for row in story.rows[:room]:
                self._row(row)
        self._brand()
        return self._canvas.image.crop((0, 0, CARD[0], self._y))

    def _rows_above(self, foot: int) -> int:
        return max(0, (foot - self._y - self.HEADING) // self.ROW)

    def _brand(self) -> None:
        canvas, brand = self._canvas, Type(Style.TITLE, 20, art.INK_SOFT)
        width = canvas.write("Card Night", brand, self.RIGHT, self._y + 30, self.WIDTH, RIGHT)
        canvas.put(art.icon(28), self.RIGHT - width - 8, self._y + 9, RIGHT)
        self._y += self.BRAND

    def _heading(self, text: str) -> None:
        if self._y > PAD:
            self._canvas.fill((self.LEFT, self._y + 5, self.RIGHT, self._y + 7), art.LINE)
        self._canvas.write(text, LABEL, self.LEFT, self._y + 33, self.WIDTH)
        self._y += self.HEADING

    def _last_place(self, last: LastPlace) -> None:
        canvas, x, y = self._canvas, self.LEFT + 122, self._y
        room, height = self.RIGHT - x, 48 if last.note else 72
        avatars = [each.avatar for each in last.people]
        canvas.put(art.in_the_worst_chair(avatars, 120), self.LEFT - 6, y)
        canvas.write(last.title, LABEL._replace(size=24), x, y + 36, room)
        names = Type(Style.TITLE, 36, art.INK, 16).set_in(last.names, room, height)
        canvas.write_block(names, x, y + 46 + height / 2)
        note = FIGURE._replace(size=20, smallest=14).set_in(last.note, room, 34)
        canvas.write_block(note, x, y + 109)
        self._y += 128

    def _mover(self, mover: Mover) -> None:
        canvas, y, up = self._canvas, self._y, mover.after < mover.before
        colour = art.GOOD if up else art.BAD
        canvas.put(art.triangle(18, colour, up=up), self.LEFT, y + 9)
        canvas.write(
            str(mover.places), Type(Style.BOLD, 22, colour, 14), self.LEFT + 21, y + 26, 28
        )
        rank = Message("to no. {number}", number=mover.after)
        self._entry(mover.person, self.LEFT + 52, rank)

    def _row(self, row: Row) -> None:
        place = Type(Style.BOLD, 22, art.INK_SOFT, 14)
        self._canvas.write(str(row.place or ""), place, self.LEFT + 13, self._y + 26, 28, CENTRE)
        self._entry(row.person, self.LEFT + 34, row.points)

    def _entry(self, person: Person, x: int, figure: str) -> None:
        canvas, y = self._canvas, self._y
        canvas.put(art.portrait(person.avatar, 34), x, y + 1)
        taken = canvas.write(figure, FIGURE, self.RIGHT, y + 26, 100, RIGHT)
        name = ENTRY.set_in(_caption(person), int(self.RIGHT - taken - 10 - x - 42), self.ROW - 2)
        canvas.write_block(name, x + 42, y + 18)
        self._y += self.ROW

    def _record(self, record: Record) -> None:
        canvas, x, y = self._canvas, self.LEFT + 56, self._y
        canvas.put(art.portrait(record.person.avatar, 46), self.LEFT, y + 4)
        taken = canvas.write(record.value, FIGURE, self.RIGHT, y + 22, 160, RIGHT)
        canvas.write(record.names, ENTRY, x, y + 22, self.RIGHT - taken - 10 - x)
        canvas.write(record.name, FIGURE._replace(size=20), x, y + 48, self.RIGHT - x)
        self._y += self.RECORD
