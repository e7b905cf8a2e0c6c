"""Leaves numba out of a wheel that is built on Alpine, or on any other Linux that uses musl.

numba has no wheel there, so the installation would fail, and no dependency marker tells musl from
glibc. The service then runs without its solver.
"""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging import tags
from packaging.requirements import Requirement


class WithoutNumbaOnMusl(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        musl = next((tag for tag in tags.platform_tags() if tag.startswith("musllinux")), None)
        if musl is None:
            return
        dependencies = self.metadata.core.dependencies
        dependencies[:] = [each for each in dependencies if Requirement(each).name != "numba"]
        # So that it is never installed where the solver could have been had.
        build_data["tag"] = f"py3-none-{musl}"
