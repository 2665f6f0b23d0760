"""How Word shows a picture. The file always holds all of it, as it was before it was cropped or turned."""

import re

from viewer.formats.images import Presentation
from viewer.formats.trees import Element, attribute

_WHOLE = 100_000  # DrawingML counts in thousandths of a percent
_DEGREE = 60_000
_FIXED_POINT = 65_536  # VML's unit for a number that ends in "f"
_NUMBER = re.compile(r"\s*(-?[0-9]{0,12}\.?[0-9]{1,12})(f|%|)")


def presentation_of(picture: Element) -> Presentation:
    """Return the presentation of a `blip`, or of the `imagedata` of older files."""
    holder = picture.getparent()
    assert holder is not None
    if picture.tag == "imagedata":
        style = dict(re.findall(r"([\w-]++)\s*:\s*([^;]*)", holder.get("style", "")[:2000]))
        left, top, right, bottom = (_number(picture.get(f"crop{side}")) for side in ("left", "top", "right", "bottom"))
        flip = style.get("flip", "")
        return Presentation((left, top, right, bottom), _number(style.get("rotation")), "x" in flip, "y" in flip)
    crop = holder.find("srcRect")
    left, top, right, bottom = (_number(attribute(crop, side), _WHOLE) for side in "ltrb")
    transform = holder.find("../spPr/xfrm")
    extent = holder.find("../spPr/xfrm/ext")
    height = _number(attribute(extent, "cy"))
    return Presentation(
        crop=(left, top, right, bottom),
        degrees=_number(attribute(transform, "rot"), _DEGREE),
        is_mirrored=attribute(transform, "flipH") in ("1", "true"),
        is_flipped=attribute(transform, "flipV") in ("1", "true"),
        shape=_number(attribute(extent, "cx")) / height if height > 0 else 0,
    )


def _number(text: str | None, unit: int = 1) -> float:
    found = _NUMBER.match(text or "")
    return float(found[1]) / {"f": _FIXED_POINT, "%": 100}.get(found[2], unit) if found else 0
