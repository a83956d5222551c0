"""Any page, with its code, styles, fonts and recorded runs, as one file."""

import mimetypes
import re
import zlib
from base64 import b64encode
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import orjson

from mlsteps.assets import STATIC, extras, stylesheet, templates
from mlsteps.export.bundle import PREFIX, bundle
from mlsteps.export.recording import Recording

_URL = re.compile(r'url\("(\.[^"]+)"\)')

mimetypes.add_type("font/woff2", ".woff2")


def pack(
    template: str, script: str, boot: Mapping[str, Any], recordings: Iterable[Recording], **context: Any
) -> str:
    """`template` extends `packed.html`, and `script` names the page's module in `js/pages/`.

    That module finds `boot` with `boot.js`, and the runs with `recorded` from `run/recorded.js`.
    """
    entry = f"js/pages/{script}.js"
    runs = [{"spec": recording.spec, "stream": recording.packed()} for recording in recordings]
    return templates.get_template(template).render(
        {
            "theme": None,
            "boot": {"addons": extras()["addons"], **boot, "runs": runs},
            "entry": PREFIX + entry,
            "modules": b64encode(zlib.compress(orjson.dumps(bundle(entry)))).decode(),
            "styles": _URL.sub(lambda url: f'url("{_as_url(STATIC / "css" / url[1])}")', stylesheet()),
            "icon": _as_url(STATIC / "icon.svg"),
            "first_theme": (STATIC / "js/first-theme.js").read_text("utf-8"),
            "unpack": (STATIC / "js/export/unpack.js").read_text("utf-8"),
            "notices": (STATIC / "vendor/NOTICES.txt").read_text("utf-8"),
        }
        | context
    )


def _as_url(file: Path) -> str:
    return f"data:{mimetypes.guess_type(file)[0]};base64,{b64encode(file.read_bytes()).decode()}"
