"""Puzzles drawn as other people print them, and then photographed."""

from dataclasses import dataclass
from io import BytesIO
from random import Random

import cv2
import numpy as np
import pymupdf_fonts
from PIL import ExifTags, Image, ImageDraw, ImageFont

from bot.render.boards import Scene, draw_board
from bot.resources import ASSETS
from solvers.catalogue import puzzle_of
from solvers.puzzle import Budget, Options

MARGIN = 70


@dataclass(frozen=True)
class Style:
    font: str = "figo"
    cell: int = 52
    paper: str = "white"
    ink: str = "black"
    rule: str | None = "black"
    block: str = "black"  # a kakuro's black cells
    clue_paper: str | None = None  # behind a clue, if that is not `block`
    clue_ink: str = "white"
    diagonals: bool = True
    lower_case: bool = False
    list_beside: bool = False
    bullet: str = ""

    def face(self, share):
        return ImageFont.truetype(BytesIO(pymupdf_fonts.myfont(self.font)), round(share * self.cell))


NEWSPAPER = Style(paper="#e9e5da", ink="#222", rule="#222", block="#222")
GREY = Style(font="ubuntu", block="#c4c4c4", clue_ink="black", rule="#555", lower_case=True)
TRIANGLES = Style(font="cascadia", clue_paper="white", clue_ink="black", list_beside=True, bullet="{}. ")
DARK = Style(font="notos", paper="#202124", ink="#e8eaed", rule="#70757a", block="#45506b", list_beside=True)
PASTEL = Style(font="figbo", ink="#17406d", rule="#7aa5d2", block="#ffd98a", clue_ink="#603000", diagonals=False)
STYLES = (NEWSPAPER, GREY, TRIANGLES, DARK, PASTEL)


def made(kind, seed=1, **options):
    """A new puzzle's text."""
    puzzle = puzzle_of(kind)
    return puzzle.write(puzzle.generate(Options.of(options), Random(seed), Budget(60), ASSETS).board).strip()


def own_picture(kind, text):
    return draw_board(kind, puzzle_of(kind).read(text), Scene()).png


def parts(text):
    """The rows of cells, and the set of words."""
    grid, _, words = text.strip().partition("\n\n")
    return [line.split() for line in grid.splitlines()], set(words.splitlines())


def parts_of(reading):
    return parts(puzzle_of(reading.kind).write(reading.board))


def printed(text, style=NEWSPAPER):
    rows, words = parts(text)
    side = style.cell
    right, bottom = MARGIN + side * len(rows[0]), MARGIN + side * len(rows)
    spacing = round(0.7 * side)
    per_column = max(1, len(words) if style.list_beside else -(-len(words) // 2))
    left, top = (right + side, MARGIN) if style.list_beside else (MARGIN, bottom + side // 2)
    size = right + MARGIN, bottom + MARGIN
    if words:
        size = max(size[0], left + 6 * side), max(bottom, top + (per_column + 1) * spacing) + MARGIN
    image = Image.new("RGB", size, style.paper)
    draw = ImageDraw.Draw(image)
    draw.text((MARGIN, 20), "Coffee break 214", style.ink, style.face(0.55))
    draw.text((MARGIN, size[1] - 35), "Answers are on page 31 of this issue.", style.ink, style.face(0.3))
    for row, tokens in enumerate(rows):
        for col, token in enumerate(tokens):
            _draw_cell(draw, MARGIN + col * side, MARGIN + row * side, token, style)
    if words:
        draw.text((left, top), "Words to find", style.ink, style.face(0.42))
    for number, word in enumerate(sorted(words)):
        column, line = divmod(number, per_column)
        label = style.bullet.format(number + 1) + (word.lower() if style.lower_case else word)
        draw.text((left + column * 4.5 * side, top + (line + 1) * spacing), label, style.ink, style.face(0.42))
    return image


def _draw_cell(draw, x, y, token, style):
    side = style.cell
    if token == "#" or "\\" in token:
        draw.rectangle((x, y, x + side, y + side), style.block)
        for clue, (across, down) in zip(token.strip("#").split("\\"), ((0, 1), (1, 0)), strict=False):
            if clue:
                corners = [(x, y), (x + across * side, y + down * side), (x + side, y + side)]
                draw.polygon(corners, style.clue_paper or style.block)
                middle = x + (0.29 + 0.42 * across) * side, y + (0.27 + 0.47 * down) * side
                draw.text(middle, clue, style.clue_ink, style.face(0.33), "mm")
        if token != "#" and style.diagonals:
            draw.line((x, y, x + side, y + side), style.clue_ink, 1 + side // 50)
    elif token != ".":
        shown = token.lower() if style.lower_case else token
        draw.text((x + side / 2, y + side / 2), shown, style.ink, style.face(0.56), "mm")
    if style.rule:
        draw.rectangle((x, y, x + side, y + side), outline=style.rule, width=1 + side // 64)


def with_lines_below(image, lines, face, spacing, gap=0):
    page = Image.new("RGB", (max(image.width, 600), image.height + gap + spacing * len(lines)), image.getpixel((0, 0)))
    page.paste(image)
    for number, line in enumerate(lines):
        ImageDraw.Draw(page).text((MARGIN, image.height + gap + spacing * number), line, "black", face)
    return page


def in_browser(image):
    screen = Image.new("RGB", (image.width + 420, image.height + 150), image.getpixel((0, 0)))
    draw = ImageDraw.Draw(screen)
    draw.rectangle((0, 0, screen.width, 80), "#35363a")
    draw.rounded_rectangle((90, 22, screen.width - 90, 60), 19, "#202124")
    draw.text((115, 29), "puzzles.example/daily?level=2", "#ddd", GREY.face(0.36))
    for number, label in enumerate(("Home", "Archive", "Print", "Sign in")):
        draw.rounded_rectangle((20, 120 + 60 * number, 170, 164 + 60 * number), 8, "#1a73e8")
        draw.text((40, 130 + 60 * number), label, "white", GREY.face(0.4))
    screen.paste(image, (260, 110))
    return screen


def photographed(image, seed=1):
    """A JPEG of the page, bent, tilted and partly in shadow on a table, and stored on its side as phones do."""
    rng = np.random.default_rng(seed)
    page = cv2.resize(np.asarray(image), None, fx=1.5, fy=1.5, interpolation=cv2.INTER_CUBIC)
    size = np.array(page.shape[1::-1])
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
    tilt = cv2.getRotationMatrix2D((0, 0), rng.uniform(-10, 10), 0.95)[:, :2]
    seen = (corners - size / 2 + rng.uniform(-0.05, 0.05, (4, 2)) * size) @ tilt + 0.62 * size
    back = cv2.getPerspectiveTransform(seen.astype("f"), corners.astype("f"))
    width, height = (1.24 * size).astype(int)
    x, y = np.meshgrid(np.arange(width, dtype="f"), np.arange(height, dtype="f"))
    bend = np.sin(x / width * np.pi) * height * rng.uniform(-0.015, 0.015)
    source = cv2.perspectiveTransform(np.dstack([x, y + bend]).astype("f"), back)
    photo = cv2.remap(page, source, None, cv2.INTER_LINEAR, borderValue=(96, 74, 58))
    shadow = np.tanh((x / width - rng.uniform(0.3, 0.7) + rng.uniform(-1, 1) * (y / height - 0.5)) * 18)
    light = 0.76 - rng.uniform(0.05, 0.15) * shadow
    photo = (cv2.GaussianBlur(photo, (0, 0), rng.uniform(0.7, 1.3)) * 0.9 + 20) * light[..., None]
    photo = (photo + rng.normal(0, 4, photo.shape)).clip(0, 255).astype("uint8")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 8
    return saved(Image.fromarray(photo).rotate(-90, expand=True), "JPEG", quality=78, exif=exif)


def saved(image, form="PNG", **options):
    file = BytesIO()
    image.save(file, form, **options)
    return file.getvalue()
