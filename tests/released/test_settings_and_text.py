"""The settings, position text and strategies that the released docs show."""

from pathlib import Path

import pytest

from bot.game import parse_position
from bot.settings import Settings
from bot.solver import choose_shot

DOCUMENTED_POSITION = """\
rules: classic
D4 miss
E5 hit carrier    # A ship is named only where the rule set names it.
A10 hit patrol boat
B10 sunk patrol boat
"""
STRATEGIES = "random hunt parity density likeliest info-gain expert adaptive"
DEFAULTS = {
    "discord_token": None,
    "database_url": "sqlite:///battleship.db",
    "shard_count": 1,
    "shard_ids": None,
    "discord_api_url": None,
    "discord_gateway_url": None,
    "log_level": "INFO",
}
ENVIRONMENT = {
    "DISCORD_TOKEN": "made.up-token_1",
    "DATABASE_URL": "postgres://battleship:secret@db/battleship",
    "SHARD_COUNT": "2",
    "SHARD_IDS": "0,1",
    "DISCORD_API_URL": "http://127.0.0.1:8080/api/v10",
    "DISCORD_GATEWAY_URL": "ws://127.0.0.1:7878",
    "LOG_LEVEL": "WARNING",
}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("strategy", STRATEGIES.split())
def test_a_position_is_read_and_solved(strategy):
    position = parse_position(DOCUMENTED_POSITION)
    assert len(position.open_cells) == 96
    assert choose_shot(position, strategy, 1) in position.open_cells


def test_the_settings_keep_their_defaults():
    assert Settings().model_dump(include=set(DEFAULTS)) == DEFAULTS


@pytest.mark.parametrize("source", ["environment", ".env"])
def test_the_settings_keep_their_names(source, monkeypatch):
    if source == ".env":
        Path(".env").write_text("".join(f"{name}={value}\n" for name, value in ENVIRONMENT.items()))
    else:
        for name, value in ENVIRONMENT.items():
            monkeypatch.setenv(name, value)
    settings = Settings()
    read = {name: getattr(settings, name.lower()) for name in ENVIRONMENT}
    read["DISCORD_TOKEN"] = read["DISCORD_TOKEN"].get_secret_value()
    assert read == ENVIRONMENT | {"SHARD_COUNT": 2, "SHARD_IDS": [0, 1]}
