"""A line of settings, by each route that it can take to the bot."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.environment import SettingError
from bot.settings import Settings


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=[".env", "docker run --env-file"])
def given(request, monkeypatch):
    def give(*lines):
        if request.param == ".env":
            Path(".env").write_text("\n".join(lines), encoding="utf-8")
        else:
            for line in lines:
                monkeypatch.setenv(*line.split("=", 1))

    return give


def refusal():
    before = set(Path().iterdir())
    result = CliRunner().invoke(app, ["db", "upgrade"])
    assert (result.exit_code, set(Path().iterdir())) == (1, before), result.output
    assert "secret" not in result.output
    return result.stderr


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("./games.db # on the volume", "./games.db"),
        ("./games.db\t#on the volume", "./games.db"),
        (' "./games.db" # it\'s "ours"', "./games.db"),
        ("“games.db”", "games.db"),
        ("'Bot #2/games.db'", "Bot #2/games.db"),
        ('"Zoë\'s/games.db"', "Zoë's/games.db"),
        (r'"C:\bots\new.db"', r"C:\bots\new.db"),
        ("postgres://me:pa$s#1@db/x", "postgres://me:pa$s#1@db/x"),
        ("${FOLDER}/games.db", "/data/games.db"),
        ("${BLANK:-here}/${UNSET-games}.db", "here/games.db"),
        ("${DATABASE_URL:-games.db}", "games.db"),
        (" # the default", "sqlite:///battleship.db"),
        ('""', "sqlite:///battleship.db"),
    ],
)
def test_a_value_means_the_same_by_every_route(given, written, meant):
    given('FOLDER="/data" # mounted', "BLANK=", f"DATABASE_URL={written}")
    assert Settings().database_url == meant


def test_every_setting_drops_its_quotes_and_comment(given):
    given('LOG_LEVEL="debug"', "SHARD_COUNT='4' # so far", "SHARD_IDS=1, 3 # not 2")
    settings = Settings()
    assert (settings.log_level, settings.shard_count, settings.shard_ids) == ("DEBUG", 4, [1, 3])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("DATABASE_URL=./${VOLUME_DIR}/battleship.db", "nothing has filled in: ${VOLUME_DIR}"),
        ("DATABASE_URL=battleship${BLANK}.db", "nothing has filled in: ${BLANK}"),
        ("DATABASE_URL=${DATABASE_URL}", "nothing has filled in"),
        ("DATABASE_URL=postgres://me:secret${{Postgres.KEY}}@db/x", "nothing has filled in"),
        ("DISCORD_TOKEN=${UNSET:?needed}", "nothing has filled in"),
        ("DATABASE_URL=Bot #2/games.db", "must end in .db"),
        ('DATABASE_URL="games.db', "DATABASE_URL"),
        ("DATABSE_URL=games.db", "not clear which database"),
        ("DB_URL_FILE=url.txt", "Did you mean DATABASE_URL_FILE?"),
        ("DATABASE_URL_FILE=postgres://me:secret@db/x", "DATABASE_URL_FILE names cannot be read"),
        ("DATABASE_URL_FILE=.", "DATABASE_URL_FILE names cannot be read"),
    ],
)
def test_a_slip_opens_no_database(given, line, cause):
    given("BLANK=", line)
    assert cause in refusal()


@pytest.mark.parametrize(
    "line", ["DATABASE_URL: games.db", "set DATABASE_URL=x.db", '$env:DATABASE_URL="x.db"', "x.db"]
)
def test_a_line_about_the_database_that_is_not_read_opens_none(line):
    Path(".env").write_text(f"LOG_LEVEL=INFO\n\n{line}\n")
    assert "Line 3 of .env is not read" in refusal()


def test_another_programs_setting_is_no_near_miss_once_ours_is_set(given):
    given("DB_URL=mysql://db/shop", "DATABASE_URL=games.db")
    assert CliRunner().invoke(app, ["db", "upgrade"]).exit_code == 0
    assert Path("games.db").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("saved", ["{1}", '"{1}" \r\n', "# Mine\n{0}={1}\n\n"])
def test_a_value_is_read_from_the_file_that_is_named(given, saved, encoding):
    Path("url.txt").write_text(saved.format("DATABASE_URL", "José.db"), encoding=encoding)
    Path("token").write_text(saved.format("DISCORD_TOKEN", "made.up"), encoding=encoding)
    given('DATABASE_URL_FILE="./url.txt"', "DISCORD_TOKEN=", "DISCORD_TOKEN_FILE=token")
    read = Settings()
    assert (read.database_url, read.discord_token.get_secret_value()) == ("José.db", "made.up")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"\n", "must have one line, and has 0"),
        (b"one.db\nsecret.db\n", "must have one line, and has 2"),
        (b"SQLite format 3\0\x10\0\x02\x02\0@  \0\0\0\x01\0\0", "is not plain text"),
        (b"mysql://me:secret@db/x", "DATABASE_URL comes from DATABASE_URL_FILE, in"),
    ],
)
def test_a_file_that_holds_no_url_opens_no_database(given, saved, cause):
    Path("url.txt").write_bytes(saved)
    given("DATABASE_URL_FILE=url.txt")
    assert cause in refusal()


def test_a_value_and_its_file_in_one_place_are_refused(given):
    given("DATABASE_URL=games.db", "DATABASE_URL_FILE=url.txt")
    assert "both set" in refusal()


def test_a_file_named_in_the_environment_outranks_a_value_in_the_env_file(monkeypatch):
    Path(".env").write_text("DATABASE_URL=old.db")
    Path("url.txt").write_text("new.db")
    monkeypatch.setenv("DATABASE_URL_FILE", "url.txt")
    assert Settings().database_url == "new.db"


def test_a_value_that_a_program_gives_is_not_looked_for(given):
    given("DATABASE_URL=${UNSET}")
    assert Settings(database_url="games.db").database_url == "games.db"
    with pytest.raises(SettingError):
        Settings()
