"""Small, quick PNGs. Mapping to a known palette costs a fraction of finding one for each picture."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image

from bot.render.theme import Rgb, mix


class Palette:
    """Built from the pairs of colours that meet in a picture, with shades between them for smooth edges."""

    def __init__(self, pairs: Iterable[tuple[Rgb, Rgb]]) -> None:
        edges = list(dict.fromkeys(pairs))
        colours = list(dict.fromkeys(colour for edge in edges for colour in edge))
        shades = min(10, (256 - len(colours)) // len(edges))
        colours += [mix(*edge, (step + 1) / (shades + 1)) for edge in edges for step in range(shades)]
        self._sample = Image.new("P", (1, 1))
        self._sample.putpalette([channel for colour in dict.fromkeys(colours) for channel in colour])

    def indexed(self, image: Image.Image) -> Image.Image:
        return image.quantize(palette=self._sample, dither=Image.Dither.NONE)

    def encode(self, image: Image.Image) -> bytes:
        """Takes an RGB image, or one already indexed by this palette."""
        file = BytesIO()
        (image if image.mode == "P" else self.indexed(image)).save(file, "PNG", compress_level=3)
        return file.getvalue()
