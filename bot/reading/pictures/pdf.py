"""A PDF's first page as a picture, and the words that the file itself holds there and overleaf."""

import ctypes
import logging
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pypdf
import pypdfium2
import pypdfium2.raw as pdfium
from pypdf.generic import ArrayObject

from bot.reading.pictures.decoding import check_sides, working_scale
from bot.reading.pictures.pixels import Pixels
from solvers.puzzle import PuzzleError
from solvers.wording import Text

MAX_DRAWING_MEGABYTES = 10
_MOST_CHARACTERS = 20_000
_WORD_GAP = 0.12  # of a letter's height

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on every slip in a file


class Word(NamedTuple):
    """Where it stands in the page's picture."""

    text: str
    left: float
    right: float
    middle: float  # from the top
    height: float
    font: bytes

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def is_level_with(self, other: "Word") -> bool:
        return abs(self.middle - other.middle) < 0.4 * max(self.height, other.height)


class Sheet(NamedTuple):
    pixels: Pixels
    words: list[Word]
    overleaf: list[Word]  # a long list may run on to the second page


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def first_sheet(data: bytes) -> Sheet:
    _check_drawing(data)
    try:
        with pypdfium2.PdfDocument(data) as document:
            page = document[0]
            scale = working_scale(*page.get_size())
            check_sides(page.get_width() * scale, page.get_height() * scale)
            bitmap = page.render(scale=scale)
            words, overleaf = (
                _joined(_characters(each.get_textpage(), bitmap.get_posconv(page))) if each else []
                for each in (page, document[1] if len(document) > 1 else None)
            )
            return Sheet(np.asarray(bitmap.to_pil().convert("RGB")), words, overleaf)
    except pypdfium2.PdfiumError:
        message = Text("That PDF is damaged or needs a password. Send a screenshot of the puzzle instead.")
        raise PuzzleError(message) from None


def _check_drawing(data: bytes) -> None:
    """PDFium builds every shape before it draws one, and cannot be stopped, so they are measured first."""
    size = 0
    # A file that pypdf cannot open is PDFium's to judge.
    with suppress(Exception):
        try:
            for stream in chain.from_iterable(map(_drawing_streams, pypdf.PdfReader(BytesIO(data)).pages[:2])):
                if (size := size + len(stream.get_data())) > MAX_DRAWING_MEGABYTES * 10**6:
                    break
        except pypdf.errors.LimitReachedError:
            size = 10**12
    if size > MAX_DRAWING_MEGABYTES * 10**6:
        raise PuzzleError(
            Text(
                "That PDF's page has more than {count} MB of shapes and text, the limit. Send a screenshot instead.",
                count=MAX_DRAWING_MEGABYTES,
            )
        )


def _drawing_streams(page: Any) -> Iterator[Any]:
    """The page's own, and those of the forms that it draws."""
    contents = page.get("/Contents", ArrayObject()).get_object()
    yield from (part.get_object() for part in (contents if isinstance(contents, list) else [contents]))
    holders, seen = [page], set()
    for holder in holders:
        for reference in holder.get("/Resources", {}).get("/XObject", {}).values():
            if (form := reference.get_object()).get("/Subtype") == "/Form" and id(form) not in seen:
                seen.add(id(form))
                holders.append(form)
                yield form


def _characters(text: Any, converter: Any) -> Iterator[Word]:
    """Without invisible ones, which a scanner adds as its own guess at the picture."""
    font = ctypes.create_string_buffer(128)
    for index in range(count if (count := text.count_chars()) <= _MOST_CHARACTERS else 0):
        code, part = pdfium.FPDFText_GetUnicode(text, index), pdfium.FPDFText_GetTextObject(text, index)
        if not part or pdfium.FPDFTextObj_GetTextRenderMode(part) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
            continue
        character = "-" if pdfium.FPDFText_IsHyphen(text, index) == 1 else chr(min(code, 0x10FFFF))
        if character.isprintable() and not character.isspace():
            box = text.get_charbox(index, loose=True)
            (left, right), (top, bottom) = map(
                sorted, zip(converter.to_bitmap(*box[:2]), converter.to_bitmap(*box[2:]), strict=True)
            )
            pdfium.FPDFText_GetFontInfo(text, index, font, len(font), None)
            yield Word(character, left, right, (top + bottom) / 2, bottom - top, font.value)


def _joined(characters: Iterator[Word]) -> list[Word]:
    words: list[Word] = []
    for each in characters:
        last = words[-1] if words else None
        if last and last.is_level_with(each) and last.left <= each.left < last.right + _WORD_GAP * last.height:
            words[-1] = last._replace(text=last.text + each.text, right=max(last.right, each.right))
        else:
            words.append(each)
    return [word._replace(text=unicodedata.normalize("NFKC", word.text)) for word in words if word.height]
