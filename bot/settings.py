"""The host's settings, read from the environment and from .env in the working folder."""

import io
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv import dotenv_values
from pydantic import BeforeValidator, Field, SecretStr, field_validator, model_validator
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.text_files import decode_text

ENV_FILE = Path(".env")


class Settings(BaseSettings):
    """`Settings()` reads the environment, then .env, when it is called."""

    model_config = SettingsConfigDict(
        env_ignore_empty=True, extra="ignore", hide_input_in_errors=True
    )

    discord_token: SecretStr | None = None
    discord_application_id: int | None = None
    database_url: str = Field(default="sqlite:///battleship.db", repr=False)
    shard_count: int = Field(default=1, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    discord_api_url: str | None = Field(default=None, pattern="^https?://.")
    discord_gateway_url: str | None = Field(default=None, pattern="^wss?://.")
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)
    ] = "INFO"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # The library's own .env reader takes one fixed encoding, and Windows writes several.
        in_file = env_values(env_file_text())
        return init_settings, env_settings, InitSettingsSource(settings_cls, in_file)

    @field_validator("discord_token", mode="before")
    @classmethod
    def _strip_token(cls, token: Any) -> Any:
        if isinstance(token, str):
            return token.strip().removeprefix("Bot ").strip(" \"'“”‘’") or None
        return token

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_shard_ids(cls, ids: Any) -> Any:
        return re.findall(r"[^\s,;\[\]]+", ids) if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _check_shard_ids(self) -> Self:
        ids = self.shard_ids or []
        if len(set(ids)) != len(ids) or not set(ids) <= set(range(self.shard_count)):
            raise ValueError(
                f"SHARD_IDS must be different numbers from 0 to {self.shard_count - 1}, "
                f"because SHARD_COUNT is {self.shard_count}"
            )
        return self


def env_values(text: str) -> dict[str, str]:
    """What an .env file sets, by names in lower case."""
    written = dotenv_values(stream=io.StringIO(text), interpolate=False)
    filled = dotenv_values(stream=io.StringIO(text)) if "${" in text else written
    # A reference to nothing stays as written, to be refused, rather than pass for no setting.
    return {name.lower(): filled[name] or value for name, value in written.items() if value}


def env_file_text() -> str:
    return decode_text(ENV_FILE.read_bytes()) if ENV_FILE.is_file() else ""
