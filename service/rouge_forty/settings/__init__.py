"""Everything an operator can set, read from `ROUGE_FORTY_*` environment variables."""

import re
from contextlib import suppress
from ipaddress import ip_network
from typing import Annotated, Literal

import limits
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from rouge_forty.errors import CannotRun

PREFIX = "ROUGE_FORTY_"

_ORIGIN = re.compile(r"\*|null|[a-z][a-z0-9+.-]*://[^/\s?#*]+")
_PATH_SEGMENT = re.compile(r"(?!\.+$)[A-Za-z0-9._~-]+")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    database_url: str = Field(default="sqlite:///rouge-forty.db", repr=False)
    read_connections: int = Field(default=4, ge=1, le=100)
    cors_origins: Annotated[tuple[str, ...], NoDecode] = ("*",)
    admin_token: SecretStr | None = None
    rate_limit: str = "600/minute"
    trusted_proxies: Annotated[tuple[str, ...], NoDecode] = ()
    root_path: str = ""
    keep_alive_seconds: int = Field(default=75, ge=1, le=86_400)
    max_streams: int = Field(default=2000, ge=0)
    max_searches: int = Field(default=2, ge=1, le=100)
    warm_up: bool = True
    log_level: Literal["info", "warning", "error"] = "info"

    @field_validator("database_url")
    @classmethod
    def _check_database_url(cls, text: str) -> str:
        parse_database_url(text)
        return text

    @field_validator("admin_token")
    @classmethod
    def _check_admin_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is not None and not re.fullmatch(r"[!-~]+", token.get_secret_value()):
            raise ValueError("a token must fit in a header: printable ASCII with no spaces")
        return token

    @field_validator("cors_origins", mode="before")
    @classmethod
    def _split_origins(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        origins = [origin.lower().rstrip("/") for origin in _words(value)]
        for origin in origins:
            if not _ORIGIN.fullmatch(origin):
                raise ValueError(f"{origin!r} is not * or an origin like https://example.com")
        return origins

    @field_validator("rate_limit")
    @classmethod
    def _check_rate_limit(cls, text: str) -> str:
        parse_rate_limit(text)
        return text

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _split_networks(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        try:
            return [str(ip_network(word, strict=False)) for word in _words(value)]
        except ValueError:
            raise ValueError("list addresses or networks, like 127.0.0.1, 10.0.0.0/8") from None

    @field_validator("root_path")
    @classmethod
    def _tidy_root_path(cls, text: str) -> str:
        """Return nothing, or a path with a slash before it and none after: `/cards`."""
        segments = [segment for segment in text.strip().split("/") if segment]
        if not all(_PATH_SEGMENT.fullmatch(segment) for segment in segments):
            raise ValueError("write only the path, in letters, digits and - . _ ~, like /cards")
        return "".join(f"/{segment}" for segment in segments)

    @field_validator("log_level", mode="before")
    @classmethod
    def _ignore_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def parse_rate_limit(text: str) -> limits.RateLimitItem | None:
    """None for `off`. Raises `ValueError`."""
    if text.strip().lower() == "off":
        return None
    with suppress(ValueError):
        [limit] = limits.parse_many(text)
        if limit.amount > 0:
            return limit
    raise ValueError("write one rate above zero, like 600/minute or 10/second, or off")


def parse_database_url(text: str) -> URL:
    """The URL with the bundled driver named. Raises `ValueError`, without repeating the text."""
    expected = "use sqlite:///file.db or postgresql://user:password@host/database"
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise ValueError(f"not a database URL; {expected}") from None
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite":
        raise ValueError(f"{url.drivername} is not supported; {expected}")
    if url.host or url.database in (None, "", ":memory:"):
        raise ValueError("SQLite needs a file, as in sqlite:///file.db or sqlite:////absolute.db")
    return url


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise CannotRun(
            "; ".join(
                f"{PREFIX}{str(fault['loc'][0]).upper()}: "
                + fault["msg"].removeprefix("Value error, ")
                for fault in error.errors()
            )
        ) from None
