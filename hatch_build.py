"""Adds the JavaScript client to a wheel, and leaves numba out of one that is built on musl."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging import tags
from packaging.requirements import Requirement


class Wheel(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install serves the checkout's own files.
        if version != "editable":
            for name in ("index.js", "src"):
                source = f"{self.root}/clients/javascript/{name}"
                build_data["force_include"][source] = f"rouge_forty/client/{name}"
        self._leave_numba_out_on_musl(build_data)

    def _leave_numba_out_on_musl(self, build_data: dict[str, Any]) -> None:
        """Do without the solver on Alpine, where numba has no wheel and no marker can say so."""
        musl = next((tag for tag in tags.platform_tags() if tag.startswith("musllinux")), None)
        if musl is None:
            return
        dependencies = self.metadata.core.dependencies
        dependencies[:] = [each for each in dependencies if Requirement(each).name != "numba"]
        # So that it is never installed where the solver could have been had.
        build_data["tag"] = f"py3-none-{musl}"
