"""What is installed on each platform, and what can be tried of the image without Docker."""

import ast
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tomllib
import zipfile
from email import message_from_bytes
from importlib.metadata import packages_distributions

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.databases import empty_database, sql
from tests.support.servers import serve_on_thread
from tests.support.vectors import ROOT

pytestmark = pytest.mark.ci

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
REQUIRED = [Requirement(line) for line in PROJECT["dependencies"]]
PINNED = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines()]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def test_whatever_the_service_imports_is_declared():
    imported = set()
    for source in (ROOT / "service").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None) or node.names[0].name
                imported.add(module.partition(".")[0])
    # pydantic and numba each choose the version of their own other half.
    imported -= {"rouge_forty", "pydantic_core", "llvmlite", *sys.stdlib_module_names}
    providers = packages_distributions()
    needed = {canonicalize_name(providers.get(name, [name])[0]) for name in imported}
    optional = map(Requirement, PROJECT["optional-dependencies"]["mcp"])
    assert needed - {each.name for each in (*REQUIRED, *optional)} == set()


@pytest.mark.parametrize(
    ("system", "machine", "python", "numba"),
    [
        ("linux", "x86_64", "3.11", "0.68"),
        ("linux", "aarch64", "3.15", "0.68"),
        ("linux", "x86_64", "3.16", None),
        ("linux", "ppc64le", "3.13", None),
        ("darwin", "arm64", "3.14", "0.68"),
        ("darwin", "x86_64", "3.13", "0.62"),
        ("darwin", "x86_64", "3.14", None),
        ("win32", "AMD64", "3.12", "0.68"),
        ("win32", "ARM64", "3.13", "0.68"),
    ],
)
def test_the_pins_fit_each_platform_and_numba_has_a_wheel(system, machine, python, numba):
    platform = {
        "sys_platform": system,
        "platform_machine": machine,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }

    def there(requirements):
        return [each for each in requirements if not each.marker or each.marker.evaluate(platform)]

    pins = {each.name: str(each.specifier).removeprefix("==") for each in there(PINNED)}
    installed = {each.name: pins[each.name] for each in there(REQUIRED)}
    assert [each for each in there(REQUIRED) if installed[each.name] not in each.specifier] == []
    assert installed.get("numba", "")[:4] == (numba or "")


@pytest.mark.parametrize(
    ("platform", "has_numba"), [("manylinux_2_28_x86_64", True), ("musllinux_1_2_x86_64", False)]
)
def test_the_images_files_build_a_wheel_with_the_client_and_with_numba_unless_on_musl(
    tmp_path, monkeypatch, platform, has_numba
):
    admitted = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    for sources in re.findall(r"^COPY (?!--from)(.+) \S+$", DOCKERFILE, re.MULTILINE):
        for name in sources.split():
            assert name in admitted
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(
                ROOT / name, tmp_path / name
            )
    monkeypatch.setattr(tags, "platform_tags", lambda: iter(["linux_x86_64", platform]))
    [built] = WheelBuilder(str(tmp_path)).build(versions=["standard"])
    with zipfile.ZipFile(built) as wheel:
        [name] = [each for each in wheel.namelist() if each.endswith("/METADATA")]
        needs = message_from_bytes(wheel.read(name)).get_all("Requires-Dist")
        client = {each.removeprefix("rouge_forty/client/") for each in wheel.namelist()}
    package = ROOT / "clients" / "javascript"
    assert {file.relative_to(package).as_posix() for file in package.rglob("*.js")} <= client
    left_out = {each.name for each in REQUIRED} - {Requirement(each).name for each in needs}
    assert left_out == (set() if has_numba else {"numba"})
    assert built.endswith("-py3-none-any.whl" if has_numba else f"-py3-none-{platform}.whl")


def test_the_health_check_follows_readiness_and_ignores_a_proxy():
    [command] = re.findall(r"^    CMD (\[.+\])$", DOCKERFILE, re.MULTILINE)
    _, *arguments = json.loads(command)
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url) as url,
        socket.socket() as dead_proxy,
    ):
        address = url.removeprefix("http://")
        check = [sys.executable, *(each.replace("127.0.0.1:8000", address) for each in arguments)]
        dead_proxy.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_proxy.getsockname()[1]}"
        environment = os.environ | {"http_proxy": proxy, "no_proxy": ""}
        assert subprocess.run(check, env=environment).returncode == 0
        sql(database_url, "DROP TABLE heartbeat")
        assert subprocess.run(check, env=environment).returncode == 1
