"""Small, quick PNGs. Mapping to a known palette costs a fraction of finding one for each picture."""

import struct
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from itertools import chain

from isal import isal_zlib
from PIL import Image, ImageChops

from bot.render.theme import Rgb, mix

QUICKEST = 0  # an effort: a sixth of the usual time, for a slightly larger file
_MOST_COLOURS, _MOST_IN_FOUR_BITS = 256, 16
_UP_FILTER = 2
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class Palette:
    """Built from the pairs of colours that meet in a picture, with shades between them for smooth edges."""

    def __init__(self, pairs: Iterable[tuple[Rgb, Rgb]], shades: int = 11) -> None:
        edges = list(dict.fromkeys(pairs))
        colours = list(dict.fromkeys(chain(*edges)))
        if not 0 < len(colours) <= _MOST_COLOURS:
            raise ValueError(f"A palette holds 1 to {_MOST_COLOURS} colours, not {len(colours)}.")
        steps = min(shades - 1, (_MOST_COLOURS - len(colours)) // len(edges))
        self.shades = steps + 1  # from one colour of a pair to the other
        self.index, self.ramp = cache(self._index), cache(self._ramp)
        between = (mix(*edge, (step + 1) / self.shades) for edge in edges for step in range(steps))
        entries = list(dict.fromkeys([*colours, *between]))

        # Pillow matches colours coarsely, so a shade close to a named colour can take its place. Drop those shades.
        swatch = Image.frombytes("RGB", (len(colours), 1), bytes(chain(*colours)))
        while True:
            self._sample, self._colours = Image.new("P", (1, 1)), bytes(chain(*entries))
            self._sample.putpalette(self._colours)
            usurpers = {index for index in self.indexed(swatch).tobytes() if index >= len(colours)}
            if not usurpers:
                break
            entries = [colour for index, colour in enumerate(entries) if index not in usurpers]

    def indexed(self, image: Image.Image) -> Image.Image:
        return image.quantize(palette=self._sample, dither=Image.Dither.NONE)

    def _index(self, colour: Rgb) -> int:
        return self.indexed(Image.new("RGB", (1, 1), colour)).tobytes()[0]

    def _ramp(self, ink: Rgb, ground: Rgb, shades: int) -> bytes:
        """The index to draw for each level of a mask."""
        indices = [self.index(mix(ground, ink, shade / shades)) for shade in range(shades + 1)]
        return bytes(indices[round(level * shades / 255)] for level in range(256))

    def encode(self, image: Image.Image, effort: int = 3) -> bytes:
        """Takes an RGB image, or one drawn in this palette's indices. `effort` is a zlib level, or `QUICKEST`."""
        image = image if image.mode == "P" else self.indexed(image)
        if effort == QUICKEST:
            return _quick_png(image.size, 8, self._colours, image.crop((-1, 0, *image.size)))  # 0 means no filter
        file = BytesIO()
        image.putpalette(self._colours)
        image.save(file, "PNG", compress_level=effort)
        return file.getvalue()

    def in_four_bits(self, image: Image.Image) -> bytes | None:
        """None if it has too many colours. It is about as small as any effort would make it, and far quicker.

        There are two pixels to a byte, and each row is its difference from the one above.
        """
        indices = [index for index, pixels in enumerate(image.histogram()) if pixels]
        if len(indices) > _MOST_IN_FOUR_BITS:
            return None
        renumbered = image.point([indices.index(index) if index in indices else 0 for index in range(_MOST_COLOURS)])
        width, height = (image.width + 1) // 2, image.height
        packed = Image.frombytes("P", (width, height), renumbered.tobytes("raw", "P;4"))
        rows = ImageChops.subtract_modulo(packed.crop((-1, 0, width, height)), packed.crop((-1, -1, width, height - 1)))
        rows.paste(_UP_FILTER, (0, 0, 1, height))
        return _quick_png(image.size, 4, b"".join(self._colours[3 * index : 3 * index + 3] for index in indices), rows)


def _quick_png(size: tuple[int, int], bits: int, colours: bytes, rows: Image.Image) -> bytes:
    """Pillow's compression is most of the cost of a picture, and it cannot be given a faster library.

    Each of the rows starts with its filter's number.
    """
    header = struct.pack(">IIBBBBB", *size, bits, 3, 0, 0, 0)  # 3 means from a palette
    chunks = {b"IHDR": header, b"PLTE": colours, b"IDAT": isal_zlib.compress(rows.tobytes(), 1), b"IEND": b""}
    return _PNG_SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", isal_zlib.crc32(name + data))
        for name, data in chunks.items()
    )
