"""What Compose makes of docker-compose.yml. That needs no Docker engine."""

import json
import os
import shutil
import subprocess

import pytest

from rouge_forty.errors import CannotRun
from rouge_forty.settings import PREFIX, Settings, load_settings, notation
from tests.support.vectors import ROOT

pytestmark = pytest.mark.ci

TRUSTED = f"{PREFIX}TRUSTED_PROXIES"


def services(**variables):
    compose = shutil.which("docker-compose") or pytest.skip("install docker-compose 2 or newer")
    printed = subprocess.check_output(
        [compose, "--env-file", os.devnull, "config", "--format", "json"], cwd=ROOT, env=variables
    )
    return json.loads(printed)["services"]


@pytest.fixture
def trusted(monkeypatch):
    """The networks that a container would trust, whose gateway is 172.18.0.1."""
    monkeypatch.setattr(notation, "_default_route", lambda: "172.18.0.1")

    def inside(service):
        for name, value in service["environment"].items():
            monkeypatch.setenv(name, value)
        return load_settings().trusted_proxies

    return inside


def test_by_default_only_the_host_reaches_it_and_its_proxy_is_believed(trusted):
    found = services()
    [port] = found["service"]["ports"]
    assert (port["host_ip"], port["published"], port["target"]) == ("127.0.0.1", "8000", 8000)
    assert "ports" not in found["postgres"]
    assert "@postgres/" in found["service"]["environment"][f"{PREFIX}DATABASE_URL"]
    assert trusted(found["service"]) == ("172.18.0.1/32",)


@pytest.mark.parametrize("address", ["127.0.0.1", "127.0.0.2", "[::1]"])
def test_a_loopback_address_that_is_written_out_is_like_the_default(trusted, address):
    assert trusted(services(BIND_ADDRESS=address)["service"]) == ("172.18.0.1/32",)


@pytest.mark.parametrize("address", ["0.0.0.0", "192.0.2.7", "[::]"])
def test_once_it_is_opened_nobody_can_choose_their_address(trusted, address):
    service = services(BIND_ADDRESS=address, PORT="9000")["service"]
    assert [(each["host_ip"], each["published"]) for each in service["ports"]] == [
        (address.strip("[]"), "9000")
    ]
    assert trusted(service) == Settings.model_fields["trusted_proxies"].default
    named = services(BIND_ADDRESS=address, **{TRUSTED: "198.51.100.7"})["service"]
    assert trusted(named) == ("198.51.100.7/32",)
    with pytest.raises(CannotRun, match="gateway can be trusted only while BIND_ADDRESS"):
        trusted(services(BIND_ADDRESS=address, **{TRUSTED: "gateway"})["service"])


def test_every_setting_is_passed_on():
    names = [PREFIX + name.upper() for name in Settings.model_fields]
    given = {name: f"value-of-{name}" for name in names}
    assert given.items() <= services(**given)["service"]["environment"].items()
