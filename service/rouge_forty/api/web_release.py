"""The web client as it is sent: few files, in a folder whose name changes with any of them.

A browser can then keep them for good, and never mixes the files of two releases.
"""

import re
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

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
    page = _read("index.html")
    [links] = _STYLE_LINKS.findall(page)
    texts = join_modules(_ENTRY, _read) | {_STYLES: "".join(map(_read, _ADDRESS.findall(links)))}
    files = {path: text.encode() for path, text in texts.items()}
    files |= {f"images/{each.name}": each.read_bytes() for each in (FOLDER / "images").iterdir()}
    name = blake2b(repr(sorted(files.items())).encode(), digest_size=8).hexdigest()
    page = page.replace(links.rstrip(), f'<link rel="stylesheet" href="web/{_STYLES}">')
    page = _ADDRESS.sub(rf"web/releases/{name}/\1", page.replace(f"web/{_ENTRY}", f"web/{FIRST}"))
    return Release(name, page.encode(), files)


def _read(path: str) -> str:
    return (FOLDER / path).read_text(encoding="utf-8")
