"""The few SVG shapes that the charts are made of."""

from collections.abc import Iterable
from html import escape

from .workload import KILN

INK = "#1f2328"
MUTED = "#59636e"
GRID = "#e1e4e8"

# Okabe and Ito's colours, which stay distinct under colour blindness.
COLOURS = {KILN: "#d55e00", "Mp11": "#0072b2", "Hana": "#cc79a7", "CuTe": "#009e73", "std::tuple": "#56b4e9"}

Point = tuple[float, float]


def text(at: Point, words: str, *, size: int = 12, colour: str = INK, anchor: str = "start") -> str:
    """`at` is halfway up the lower-case letters."""
    x, y = at
    style = f'font-size="{size}" fill="{colour}" text-anchor="{anchor}"'
    return f'<text x="{x:.1f}" y="{y + size / 3:.1f}" {style}>{escape(words)}</text>'


def line(points: Iterable[Point], colour: str, width: float = 1) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def dot(at: Point, colour: str) -> str:
    return f'<circle cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="3" fill="{colour}"/>'


def cross(at: Point, colour: str) -> str:
    x, y = at
    return "".join(line([(x - 4, y - rise), (x + 4, y + rise)], colour, 2) for rise in (4, -4))


def group(origin: Point, shapes: Iterable[str]) -> str:
    return "\n".join([f'<g transform="translate({origin[0]:g} {origin[1]:g})">', *shapes, "</g>"])


def document(size: Point, title: str, subtitle: str, shapes: Iterable[str]) -> str:
    """A chart whose heading takes the top 60 units. Its own white ground keeps it legible on dark pages."""
    width, height = size
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" width="{width:g}"'
            ' font-family="Helvetica, Arial, DejaVu Sans, sans-serif" role="img">',
            f"<title>{escape(title)}</title>",
            '<rect width="100%" height="100%" rx="6" fill="white"/>',
            text((20, 24), title, size=16),
            text((20, 45), subtitle, colour=MUTED),
            *shapes,
            "</svg>\n",
        ]
    )
