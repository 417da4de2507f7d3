"""A picture's bytes to an upright RGB picture of a workable size."""

import math
import warnings
from io import BytesIO

import cv2
import numpy as np
from PIL import Image, ImageOps

from bot.reading.pictures.pixels import Pixels
from solvers.puzzle import PuzzleError
from solvers.wording import Text

MAX_MEGAPIXELS = 50
_WORKING_PIXELS = 4_000_000
_LEAST_PIXELS = 800_000  # smaller pictures are enlarged, so that thin lines and gaps survive smoothing
_LONGEST_SIDE = 6000
_SHORTEST_SIDE = 40
_BAND = 128


def decode(data: bytes) -> Pixels:
    image = _opened(data)
    pixels = np.asarray(image)
    scale = min(math.sqrt(_LEAST_PIXELS / (image.width * image.height)), _LONGEST_SIDE / max(image.size))
    return cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC) if scale > 1 else pixels


def working_scale(width: float, height: float) -> float:
    return min(math.sqrt(_WORKING_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))


def check_sides(width: float, height: float) -> None:
    """Before any pixel is made: a file of a few bytes can describe a sliver a mile long."""
    if min(width, height) < _SHORTEST_SIDE:
        raise PuzzleError(
            Text("That picture is too small or narrow to read. Each side needs {count} pixels.", count=_SHORTEST_SIDE)
        )


def _opened(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            scale = min(1, working_scale(*image.size))
            check_sides(image.width * scale, image.height * scale)
            return _flattened(image)
    except Image.DecompressionBombError:
        message = Text(
            "That picture is over the limit of {limit} megapixels. Send a smaller one.", limit=MAX_MEGAPIXELS
        )
        raise PuzzleError(message) from None
    except (OSError, SyntaxError, ValueError):
        message = Text("That picture is damaged or cut short. Send it again as a PNG, JPEG or WebP file.")
        raise PuzzleError(message) from None


def _flattened(image: Image.Image) -> Image.Image:
    """Shrunk, turned as its EXIF says, and with white behind whatever is transparent."""
    scale = working_scale(*image.size)
    size = math.ceil(image.width * scale), math.ceil(image.height * scale)
    image.draft(None, size)
    small = _reduced(image, max(1, image.width // size[0]))
    small.thumbnail(size, Image.Resampling.HAMMING)
    small.info = image.info
    return ImageOps.exif_transpose(small)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """A band at a time, so that a large picture is never in memory twice."""
    small = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)), "white")
    for top in range(0, image.height, _BAND * factor):
        band = image.crop((0, top, image.width, min(top + _BAND * factor, image.height)))
        if band.mode == "I;16":
            band = band.point(lambda level: level / 256).convert("L")
        band = band.convert("RGBA").reduce(factor)
        small.paste(band, (0, top // factor), band)
    return small
