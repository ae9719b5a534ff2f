"""The few SVG shapes that the drawings use, one element a line."""

from collections.abc import Iterable
from html import escape

Point = tuple[float, float]
GENERATED = "Written by `python -m hardware`; do not edit."
FONT = "Arial, 'Liberation Sans', Helvetica, sans-serif"
GREY = "#666"
PALE = "#eee"


def _number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"  # adding 0 turns -0.0 into 0.0


def _element(tag: str, content: str = "", **attributes: str | float) -> str:
    pairs = " ".join(
        f'{name.replace("_", "-")}="{value if isinstance(value, str) else _number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag} {pairs}>{content}</{tag}>" if content else f"<{tag} {pairs}/>"


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def text(
    x: float,
    y: float,
    words: str,
    size: float = 15,
    anchor: str = "start",
    bold: bool = False,
    fill: str = "black",
) -> str:
    """`y` is the middle of the line."""
    return _element(
        "text",
        escape(words, quote=False),
        x=x,
        y=y + size * 0.35,
        font_size=size,
        font_weight="bold" if bold else "normal",
        text_anchor=anchor,
        fill=fill,
    )


def lines(x: float, y: float, *rows: str, anchor: str = "start") -> list[str]:
    return [text(x, y + 19 * place, row, anchor=anchor) for place, row in enumerate(rows) if row]


def line(*points: Point, stroke: str = "black", width: float = 2, dashes: str = "none") -> str:
    return _element(
        "polyline",
        points=_points(points),
        fill="none",
        stroke=stroke,
        stroke_width=width,
        stroke_dasharray=dashes,
    )


def polygon(points: Iterable[Point], fill: str = "black") -> str:
    return _element("polygon", points=_points(points), fill=fill)


def box(x: float, y: float, w: float, h: float, fill: str = "white", stroke: str = "black") -> str:
    return _element("rect", x=x, y=y, width=w, height=h, rx=2, fill=fill, stroke=stroke)


def circle(x: float, y: float, radius: float, fill: str = "white", stroke: str = "black") -> str:
    return _element("circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke)


def group(elements: Iterable[str], x: float = 0, y: float = 0) -> str:
    body = "\n".join(["", *elements, ""])
    return _element("g", body, transform=f"translate({_points([(x, y)])})")


def drawing(title: str, width: float, height: float, elements: Iterable[str]) -> str:
    paper = box(0, 0, width, height, stroke="none")
    body = "\n".join(["", f"<title>{escape(title)}</title>", paper, *elements, ""])
    return _element(
        "svg",
        body,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        font_family=FONT,
    )


def document(title: str, width: float, height: float, elements: Iterable[str]) -> str:
    return f"<!-- {GENERATED} -->\n{drawing(title, width, height, elements)}\n"
