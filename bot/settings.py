"""The host's settings, read from the environment and from .env in the working folder."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PositiveInt,
    SecretStr,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.environment import Written


class Settings(BaseSettings):
    """`Settings()` reads the environment, then .env, when it is called."""

    model_config = SettingsConfigDict(extra="ignore", hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    discord_application_id: int | None = None
    database_url: str = Field(default="sqlite:///battleship.db", repr=False)
    shard_count: int = Field(default=1, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    allowed_guild_ids: Annotated[list[PositiveInt] | None, NoDecode] = Field(None, min_length=1)
    https_proxy: SecretStr | None = None
    no_proxy: str = ""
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
        # The library's own sources each read a value in their own way, and .env in one encoding.
        written, given = Written.now(), init_settings()
        read = {name: written.setting(name.upper()) for name in cls.model_fields.keys() - given}
        found = {name: value for name, value in read.items() if value}
        return init_settings, InitSettingsSource(settings_cls, found)

    @field_validator("discord_token", mode="before")
    @classmethod
    def _drop_the_headers_prefix(cls, token: Any) -> Any:
        return token.removeprefix("Bot ").strip() if isinstance(token, str) else token

    @field_validator("shard_ids", "allowed_guild_ids", mode="before")
    @classmethod
    def _split_ids(cls, ids: Any) -> Any:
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
