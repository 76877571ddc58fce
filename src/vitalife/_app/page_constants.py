"""What Python and the page must agree on. It stands here once, and the page imports it as `constants.js`."""

import json

from vitalife._analysis import KIND_NOUNS
from vitalife._app import frames, layers, palettes
from vitalife._app.packets import both
from vitalife._app.site_address import checked_site_address
from vitalife._support.text import Text

_KIND_NAMES = {
    layers.RESTING: KIND_NOUNS["still"].one,
    layers.OSCILLATING: KIND_NOUNS["oscillating"].one,
    layers.TRAVELLING: KIND_NOUNS["moving"].one,
    layers.ACTIVE: Text("active", "aktiv"),
}


def module_text(site: str = "") -> str:
    """`page/constants.d.ts` has the types. `site` is the address to which share links are to lead."""
    constants = {
        "SITE_ADDRESS": site and checked_site_address(site),
        "PALETTES": palettes.board_palettes(),
        "PALETTE_NAMES": {key: both(name) for key, name in palettes.PALETTE_NAMES.items()},
        "KIND_NAMES": [both(name) for _, name in sorted(_KIND_NAMES.items())],
        "FIRST_KIND": palettes.FIRST_KIND,
        "HALF_BYTES": frames.HALF_BYTES,
        "ALIVE_NEXT": layers.ALIVE_NEXT,
        "PLANE_LIVES": layers.PLANE_LIVES,
        "PLANE_LIVES_NEXT": layers.PLANE_LIVES_NEXT,
        "OTHER_STATE": layers.OTHER_STATE,
    }
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items())
