"""Finds a font on this machine for a label in any script. Pillow's own has only Latin letters, and no fallback."""

import os
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from PIL import ImageFont

from oarlock._internal.formatting import printable

_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts")
_WIDE_FAMILIES = ("dejavusans", "arial unicode", "notosans")
_NO_CHARACTER = "\uffff"


class Fonts:
    def __init__(self, size: int) -> None:
        self._size, self.missing = size, set[str]()

    def suiting(self, text: str) -> tuple[ImageFont.FreeTypeFont, str]:
        """The font with the most of its characters, and the text with the others spelled out as in Python."""
        text = printable(text).replace("\n", "\\n").replace("\t", "\\t")
        best, lacking = self._installed[0], set(text)
        for font in self._installed:
            if len(own := {sign for sign in set(text) if not _can_draw(font, sign)}) < len(lacking):
                best, lacking = font, own
            if not lacking:
                break
        self.missing |= lacking
        return best, "".join(ascii(sign)[1:-1] if sign in lacking else sign for sign in text)

    @cached_property
    def _installed(self) -> list[ImageFont.FreeTypeFont]:
        own = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share", "fonts")
        paths = [path for folder in (own, *_FOLDERS) for path in Path(folder).expanduser().rglob("*.[ot]t[fc]")]
        fonts = []
        # A family's plain face has the shortest name. LastResort draws only a sign for each script.
        for path in sorted(paths, key=lambda path: (not path.stem.lower().startswith(_WIDE_FAMILIES), len(path.stem))):
            with suppress(OSError):  # such as emoji, which come in one size
                fonts += [ImageFont.truetype(path, self._size)] * (path.stem != "LastResort")
        builtin = ImageFont.load_default(self._size)
        assert isinstance(builtin, ImageFont.FreeTypeFont)
        return [*fonts, builtin]


def _can_draw(font: ImageFont.FreeTypeFont, sign: str) -> bool:
    return sign.isspace() or _glyph(font, sign) != _glyph(font, _NO_CHARACTER)


@cache
def _glyph(font: ImageFont.FreeTypeFont, sign: str) -> bytes:
    with suppress(OSError):  # a damaged font
        return bytes(_unshaped(font).getmask(sign))
    return b""


@cache
def _unshaped(font: ImageFont.FreeTypeFont) -> ImageFont.FreeTypeFont:
    """Shaping would give a lone accent a dotted circle, and so hide that the accent is missing."""
    return (
        ImageFont.truetype(font.path, font.size, layout_engine=ImageFont.Layout.BASIC)
        if isinstance(font.path, Path)
        else font
    )
