"""A program that reads an SVG on standard input and writes it as a PNG, with our own font.

It starts for every picture, so it imports as little as it can.
"""

import os
import sys

_NICENESS = 5
_FONT = "Liberation Sans"


def main() -> None:
    from resvg_py import svg_to_bytes

    if sys.platform != "win32":
        os.nice(_NICENESS)
    png = svg_to_bytes(
        svg_string=sys.stdin.buffer.read().decode(),
        skip_system_fonts=True,
        font_dirs=[os.path.join(os.path.dirname(__file__), "fonts")],  # noqa: PTH118, PTH120
        serif_family=_FONT,
        sans_serif_family=_FONT,
    )
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    main()
