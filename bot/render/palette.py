"""Small, quick PNGs. Mapping to a known palette costs a fraction of finding one for each picture."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image

from bot.render.theme import Rgb, mix

_MOST_COLOURS = 256
_MOST_SHADES = 10


class Palette:
    """Built from the pairs of colours that meet in a picture, with shades between them for smooth edges."""

    def __init__(self, pairs: Iterable[tuple[Rgb, Rgb]]) -> None:
        edges = list(dict.fromkeys(pairs))
        colours = list(dict.fromkeys(colour for edge in edges for colour in edge))
        if not 0 < len(colours) <= _MOST_COLOURS:
            raise ValueError(f"A palette holds 1 to {_MOST_COLOURS} colours, not {len(colours)}.")
        steps = min(_MOST_SHADES, (_MOST_COLOURS - len(colours)) // len(edges))
        between = (mix(*edge, (step + 1) / (steps + 1)) for edge in edges for step in range(steps))
        entries = list(dict.fromkeys([*colours, *between]))

        # Pillow matches colours coarsely, so a shade close to a named colour can take its place. Drop those shades.
        swatch = Image.frombytes("RGB", (len(colours), 1), _packed(colours))
        while True:
            self._sample = Image.new("P", (1, 1))
            self._sample.putpalette(_packed(entries))
            usurpers = {index for index in self.indexed(swatch).tobytes() if index >= len(colours)}
            if not usurpers:
                break
            entries = [colour for index, colour in enumerate(entries) if index not in usurpers]

    def indexed(self, image: Image.Image) -> Image.Image:
        return image.quantize(palette=self._sample, dither=Image.Dither.NONE)

    def encode(self, image: Image.Image) -> bytes:
        """Takes an RGB image, or one already indexed by this palette."""
        file = BytesIO()
        (image if image.mode == "P" else self.indexed(image)).save(file, "PNG", compress_level=3)
        return file.getvalue()


def _packed(colours: Iterable[Rgb]) -> bytes:
    return bytes(channel for colour in colours for channel in colour)
