"""The public names and the settings."""

from inspect import Parameter, signature
from pathlib import Path

import discord
import pytest

from bot.app import create_bot
from bot.game import Cell, Position, parse_position
from bot.settings import Settings
from bot.solver import choose_shot, heatmap

REQUIRED = Parameter.empty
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


@pytest.mark.parametrize(
    ("public", "positional", "keywords"),
    [
        (create_bot, {"settings": REQUIRED}, {}),
        (Cell, {"row": REQUIRED, "column": REQUIRED}, {}),
        (Position, {"rules": REQUIRED, "shots": ()}, {}),
        (parse_position, {"text": REQUIRED}, {}),
        (heatmap, {"position": REQUIRED}, {"sample": 400_000}),
        (
            choose_shot,
            {"position": REQUIRED, "strategy": "expert", "seed": None, "history": ()},
            {},
        ),
    ],
)
def test_a_signature_only_gains_optional_parameters(public, positional, keywords):
    today, released = signature(public), positional | keywords
    assert today.bind(*positional).arguments == {name: name for name in positional}
    today.bind(**released)
    assert {name: today.parameters[name].default for name in released} == released


def test_a_position_is_read_and_solved():
    position = parse_position(DOCUMENTED_POSITION)
    assert position == Position(position.rules, position.shots)
    assert (position.shots[0].cell, str(Cell(3, 3))) == (Cell(row=3, column=3), "D4")
    assert (len(position.open_cells), position.is_finished) == (96, False)

    chances = heatmap(position)
    assert isinstance(chances.exact, bool)
    assert chances.probabilities[3][3] == 0
    assert sum(map(sum, chances.probabilities)) == pytest.approx(17 - 3)
    for strategy in STRATEGIES.split():
        assert choose_shot(position, strategy, 1) in position.open_cells


def test_a_refusal_is_a_value_error_that_names_its_line():
    with pytest.raises(ValueError, match="Line 2"):
        parse_position("rules: classic\nK1 miss")


async def test_the_bot_is_a_discord_client():
    async with create_bot(Settings()) as bot:
        assert isinstance(bot, discord.Client)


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
