"""Joining the web client's ES modules into two scripts, as the service starts to serve them.

Over HTTP/1.1 a browser fetches six files at a time, so seventy modules cost a dozen round trips.
A real bundler needs Node, or a built file in the repository. This reads only the syntax that the
client uses: named imports and exports with no cycle, and `import()` of a literal path.
"""

import posixpath
import re
from collections.abc import Callable, Iterable

# What the entry imports, and what only `import()` reaches.
FIRST, LATER = "first.js", "later.js"

_COMMENT = re.compile(r"/\*\*\s.*?\*/|^ *//[^\n]*", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(r'^(import|export) \{([^}]*)\}(?: from "(\.[^"]+)")?;$', re.MULTILINE)
_DECLARATION = re.compile(
    r"^export ((?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE
)
_LAZY_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_UNSUPPORTED = re.compile(
    r'^(?:import|export)\b(?!\().*|\bimport(?:\.meta|\((?!"\.)).*', re.MULTILINE
)


class _Module:
    def __init__(self, path: str, source: str) -> None:
        self.path = path
        self.imports: list[str] = []
        self._exports: list[str] = []
        self._body = _IMPORT.sub(self._link, _COMMENT.sub("", source))
        self._body = _DECLARATION.sub(self._declare, self._body)
        self.lazy_imports = [self._resolve(each) for each in _LAZY_IMPORT.findall(self._body)]
        if found := _UNSUPPORTED.search(self._body):
            raise SyntaxError(f"{path} cannot be joined to other modules: {found[0]}")

    def as_constant(self, script_of: Callable[[str], str]) -> str:
        """Return the module as an object of its exports, made in a scope of its own."""

        def load(found: re.Match[str]) -> str:
            path = self._resolve(found[1])
            return f'import("./{script_of(path)}").then((all) => all.{_name_of(path)})'

        body, exports = _LAZY_IMPORT.sub(load, self._body), ", ".join(self._exports)
        return f"export const {_name_of(self.path)} = (() => {{{body}return {{{exports}}};}})();\n"

    def _link(self, found: re.Match[str]) -> str:
        keyword, listed, specifier = found.groups()
        # Each is a name and what it is called here, or as an export.
        names = [(words[0], words[-1]) for words in map(str.split, listed.split(",")) if words]
        if specifier:
            self.imports.append(self._resolve(specifier))
        source = _name_of(self.imports[-1]) if specifier else None
        if keyword == "import":
            bindings = (name if name == alias else f"{name}: {alias}" for name, alias in names)
            return f"const {{{', '.join(bindings)}}} = {source};"
        self._exports += [
            f"{alias}: {source + '.' if source else ''}{name}" for name, alias in names
        ]
        return ""

    def _declare(self, found: re.Match[str]) -> str:
        self._exports.append(found[2])
        return found[1]

    def _resolve(self, specifier: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), specifier))


def join_modules(entry: str, read: Callable[[str], str]) -> dict[str, str]:
    """Return the scripts `FIRST` and `LATER`. Raises `SyntaxError` for what cannot be joined."""
    # In the order in which a browser would run them.
    modules: dict[str, _Module] = {}

    def visit(path: str, importers: tuple[str, ...] = ()) -> None:
        if path in importers:
            raise SyntaxError(f"modules import each other: {' -> '.join([*importers, path])}")
        if path not in modules:
            module = _Module(path, read(path))
            for imported in module.imports:
                visit(imported, (*importers, path))
            modules[path] = module

    visit(entry)
    first = list(modules)
    while wanted := {path for each in modules.values() for path in each.lazy_imports} - {*modules}:
        visit(min(wanted))

    def script(paths: Iterable[str]) -> str:
        return "".join(
            modules[each].as_constant(lambda path: FIRST if path in first else LATER)
            for each in paths
        )

    shared = f'import {{{", ".join(map(_name_of, first))}}} from "./{FIRST}";\n'
    return {FIRST: script(first), LATER: shared + script(list(modules)[len(first) :])}


def _name_of(path: str) -> str:
    return "$" + path.removesuffix(".js").replace("/", "$").replace("-", "_")
