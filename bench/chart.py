"""Draws figures side by side as SVG, legible on a light or a dark page."""

from collections.abc import Mapping
from html import escape

COLOURS = ["#d9822b", "#5b8db8", "#7fa87f", "#a58bb8"]
LABEL_WIDTH = 190
BAR_WIDTH = 440
BAR_HEIGHT = 12
MARGIN = 16


def text(x: float, y: float, words: str, size: int = 12) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}">{escape(words)}</text>'


def bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width:.1f}" height="{BAR_HEIGHT - 2}" fill="{colour}"/>'


def draw(title: str, figures: Mapping[str, Mapping[str, float]]) -> str:
    """`figures` are by kind of work, then by server. Each kind is drawn to its own scale."""
    servers = dict.fromkeys(name for group in figures.values() for name in group)
    colours = dict(zip(servers, COLOURS, strict=False))
    parts = [text(MARGIN, 24, title, 14)]
    for index, (name, colour) in enumerate(colours.items()):
        x = LABEL_WIDTH + index * 110
        parts += [bar(x, 38, 10, colour), text(x + 16, 47, name)]

    y = 64
    for work, group in figures.items():
        parts.append(text(MARGIN, y + 10, work))
        for name, figure in group.items():
            width = max(1, BAR_WIDTH * figure / max(group.values()))
            parts.append(bar(LABEL_WIDTH, y, width, colours[name]))
            parts.append(text(LABEL_WIDTH + width + 5, y + 9, f"{figure:,.0f}", 10))
            y += BAR_HEIGHT
        y += 10

    size = f'width="{LABEL_WIDTH + BAR_WIDTH + 60}" height="{y + 6}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">'
    return "\n".join([opening, f'<rect {size} rx="6" fill="#fff"/>', *parts, "</svg>\n"])
