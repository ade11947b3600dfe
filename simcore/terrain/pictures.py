"""A table as SVG or PNG, with no window."""

import io

from simcore.terrain.art import FRAME, Colour, Shape, table_shapes
from simcore.terrain.battlefield import Battlefield

LONGEST_SIDE = 1800
"""In pixels."""
OVERSAMPLING = 3
"""Pillow does not smooth the edges of polygons."""


def svg(field: Battlefield) -> str:
    width, height, scale = _extent(field)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" height="{height * scale:.0f}" '
        f'viewBox="{-FRAME} {-FRAME} {width:g} {height:g}" stroke-linejoin="round">'
    )
    return "\n".join([head, *map(_element, table_shapes(field)), "</svg>\n"])


def png(field: Battlefield) -> bytes:
    from PIL import Image, ImageDraw

    width, height, scale = _extent(field)
    image = Image.new("RGB", (round(width * scale) * OVERSAMPLING, round(height * scale) * OVERSAMPLING))
    canvas, scale, file = ImageDraw.Draw(image, "RGBA"), scale * OVERSAMPLING, io.BytesIO()
    for shape in table_shapes(field):
        points = [((each.real + FRAME) * scale, (each.imag + FRAME) * scale) for each in shape.outline]
        if shape.fill:
            canvas.polygon(points, shape.fill)
        if shape.edge:
            canvas.line([*points, *points[:2]], shape.edge, round(shape.width * scale), joint="curve")
    image.reduce(OVERSAMPLING).save(file, "PNG")
    return file.getvalue()


def _extent(field: Battlefield) -> tuple[float, float, float]:
    """With the rim; and the pixels to an MU."""
    width, height = field.width + 2 * FRAME, field.height + 2 * FRAME
    return width, height, LONGEST_SIDE / max(width, height)


def _element(shape: Shape) -> str:
    points = " ".join(f"{each.real:.3f},{each.imag:.3f}" for each in shape.outline)
    edge = f' {_paint("stroke", shape.edge)} stroke-width="{shape.width}"' if shape.edge else ""
    return f'<polygon points="{points}" {_paint("fill", shape.fill)}{edge}/>'


def _paint(part: str, colour: Colour | None) -> str:
    if colour is None:
        return f'{part}="none"'
    opacity = f' {part}-opacity="{colour[3] / 255:.2f}"' if colour[3] < 255 else ""
    return f'{part}="#{bytes(colour[:3]).hex()}"{opacity}'
