"""The web client as it is sent: few files, in a folder whose name changes with any of them.

A browser can then keep them for good, and never mixes the files of two releases.
"""

import re
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from rouge_forty.api import client_files
from rouge_forty.api.web_scripts import FIRST, join_modules

FOLDER = Path(__file__).resolve().parents[1] / "web"

_STYLES = "styles/all.css"
_STYLE_LINKS = re.compile(r'(?:<link rel="stylesheet" href="web/[^"]+">\s*)+')
_ADDRESS = re.compile(r'(?<=")web/([^"]+)(?=")')
_ENTRY = "main.js"


class Release(NamedTuple):
    name: str
    page: bytes
    # By their paths within the folder.
    files: dict[str, bytes]


@cache
def release() -> Release:
    """Make the release from the sources that `index.html` names, once for each process."""
    page = read_source("index.html")
    [links] = _STYLE_LINKS.findall(page)
    texts = join_modules(_ENTRY, read_source) | {
        _STYLES: "".join(map(read_source, _ADDRESS.findall(links)))
    }
    files = {path: text.encode() for path, text in texts.items()}
    files |= {f"images/{each.name}": each.read_bytes() for each in (FOLDER / "images").iterdir()}
    name = blake2b(repr(sorted(files.items())).encode(), digest_size=8).hexdigest()
    page = page.replace(links.rstrip(), f'<link rel="stylesheet" href="web/{_STYLES}">')
    page = _ADDRESS.sub(rf"web/releases/{name}/\1", page.replace(f"web/{_ENTRY}", f"web/{FIRST}"))
    return Release(name, page.encode(), files)


def read_source(path: str) -> str:
    """Return a source by its path in `web`, where the JavaScript client is the folder `client`."""
    folder = client_files.FOLDER if path.startswith("client/") else FOLDER
    return (folder / path.removeprefix("client/")).read_text(encoding="utf-8")
