"""Everything an operator can set, read from `ROUGE_FORTY_*` environment variables."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from rouge_forty.errors import CannotRun
from rouge_forty.settings import environment, notation
from rouge_forty.settings.database_url import parse_database_url
from rouge_forty.settings.environment import PREFIX
from rouge_forty.settings.notation import parse_rate_limit

__all__ = [
    "PREFIX",
    "Settings",
    "load_settings",
    "parse_database_url",
    "parse_rate_limit",
]


def _read_by(parse: Callable[[str], object]) -> BeforeValidator:
    """Apply `parse` to a value that comes as text, and leave one that code passes as it is."""
    return BeforeValidator(lambda value: parse(value) if isinstance(value, str) else value)


SECRETS_FOLDER = Path("/run/secrets")
SHORTEST_ADMIN_TOKEN = 20

_LogLevel = Literal["debug", "info", "warning", "error"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, enable_decoding=False, frozen=True)

    database_url: str = Field(default="sqlite:///rouge-forty.db", repr=False)
    read_connections: int = Field(default=4, ge=1, le=100)
    cors_origins: Annotated[tuple[str, ...], _read_by(notation.parse_origins)] = ("*",)
    admin_token: SecretStr | None = None
    metrics_token: SecretStr | None = None
    rate_limit: str = "600/minute"
    storage_limit: str = "1000000/day"
    trusted_proxies: Annotated[tuple[str, ...], _read_by(notation.parse_networks)] = (
        notation.LOOPBACK
    )
    root_path: Annotated[str, _read_by(notation.parse_root_path)] = ""
    keep_alive_seconds: int = Field(default=75, ge=1, le=86_400)
    max_streams: int = Field(default=2000, ge=0)
    max_searches: int = Field(default=2, ge=1, le=100)
    warm_up: bool = True
    log_level: Annotated[_LogLevel, _read_by(str.lower)] = "info"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Drop the quotes and remarks of variables and files. One that is then empty is unset."""
        meant: dict[str, Any] = {
            name: value
            for source in (file_secret_settings, env_settings)
            for name, text in source().items()
            if (value := environment.as_meant(name, text))
        }
        return init_settings, InitSettingsSource(settings_cls, meant)

    @field_validator("database_url")
    @classmethod
    def _check_database_url(cls, text: str) -> str:
        parse_database_url(text)
        return text

    @field_validator("admin_token")
    @classmethod
    def _check_admin_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is not None and len(token.get_secret_value()) < SHORTEST_ADMIN_TOKEN:
            raise ValueError(
                f"it needs {SHORTEST_ADMIN_TOKEN} characters or more; make one with "
                'python3 -c "import secrets; print(secrets.token_urlsafe())"'
            )
        return token

    @field_validator("admin_token", "metrics_token")
    @classmethod
    def _check_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is not None and not re.fullmatch(r"[!-~]+", token.get_secret_value()):
            raise ValueError("a token must fit in a header: printable ASCII with no spaces")
        return token

    @field_validator("rate_limit", "storage_limit")
    @classmethod
    def _check_rate_limit(cls, text: str) -> str:
        parse_rate_limit(text)
        return text


def load_settings() -> Settings:
    """Read the environment and the files of secrets. Raises `CannotRun`, naming each fault."""
    folder = SECRETS_FOLDER if os.access(SECRETS_FOLDER, os.R_OK | os.X_OK) else None
    given = (
        dict.fromkeys([each.name for each in folder.iterdir()] if folder else (), "a file")
        | os.environ
    )
    if unknown := environment.unknown_variables(given, Settings.model_fields):
        known = ", ".join(map(str.upper, Settings.model_fields))
        raise CannotRun(
            f"{', '.join(unknown)}: there is no such setting; after {PREFIX} come {known}"
        )
    try:
        return Settings(_secrets_dir=folder)
    except SettingsError as error:
        raise CannotRun(f"cannot read a file in {folder}: {error.__cause__}") from None
    except ValidationError as error:
        raise CannotRun(
            "; ".join(
                f"{PREFIX}{str(fault['loc'][0]).upper()}: "
                + fault["msg"].removeprefix("Value error, ")
                for fault in error.errors()
            )
        ) from None
