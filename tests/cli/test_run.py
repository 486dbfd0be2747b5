"""Starting up, as far as it goes without a Discord: settings, the token and the database."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.configuration import ask_for_token
from bot.settings import Settings
from bot.storage.engine.upgrade import migrating
from bot.storage.engine.urls import database_url

TOKEN = "made.up-token_1"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def battleship(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "bot", *arguments],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


def test_with_no_token_and_no_terminal_it_explains_and_fails():
    result = battleship("run")
    assert result.returncode == 1
    assert "DISCORD_TOKEN" in result.stderr
    assert "1. Open" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal_the_token_is_asked_for_and_saved_privately(monkeypatch, unused_tcp_port):
    import pty
    import termios

    # The bad database stops the bot before it logs in.
    monkeypatch.setenv("DISCORD_API_URL", f"http://127.0.0.1:{unused_tcp_port}")
    Path(".env").write_text("DISCORD_TOKEN=\nDATABASE_URL=nowhere/x.db\n", encoding="utf-16")
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "bot", "run"],
        stdin=theirs,
        stdout=theirs,
        stderr=subprocess.PIPE,
        start_new_session=True,
        text=True,
    )
    shown = ""
    while "Token:" not in shown:
        shown += os.read(ours, 4096).decode()
    while termios.tcgetattr(theirs)[3] & termios.ECHO:  # Typing is hidden from here on.
        assert process.poll() is None
        time.sleep(0.01)
    os.write(ours, f"{TOKEN}\n".encode())
    _, errors = process.communicate(timeout=120)
    os.close(ours)
    os.close(theirs)

    assert Path(".env").stat().st_mode & 0o777 == 0o600
    assert Settings().discord_token.get_secret_value() == TOKEN
    assert process.returncode == 1
    (message,) = errors.strip().splitlines()
    assert "Cannot use the database" in message


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_wait_on_the_database_does_not_outlast_sigterm(postgres_url, unused_tcp_port):
    impatient = (
        "import sys, bot.cli; sys.modules['bot.cli.run']._SECONDS_TO_STOP = 1; bot.cli.main()"
    )
    environment = os.environ | {
        "DISCORD_TOKEN": TOKEN,
        "DISCORD_API_URL": f"http://127.0.0.1:{unused_tcp_port}",
        "DATABASE_URL": postgres_url,
    }
    waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    with (
        migrating(database_url(postgres_url)) as stuck_migration,
        subprocess.Popen([sys.executable, "-c", impatient, "run"], env=environment) as bot,
    ):
        try:
            while not stuck_migration.exec_driver_sql(waiting).first():
                assert bot.poll() is None
                time.sleep(0.1)
            bot.terminate()
            assert bot.wait(timeout=20) == 1
        finally:
            bot.kill()


@pytest.fixture
def paste_token(monkeypatch):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("typer.prompt", lambda *_, **__: TOKEN)
    return ask_for_token


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "old", ["", "DISCORD_TOKEN=", "export discord_token=", 'DISCORD_TOKEN=\r\nDiscord_Token=" "']
)
def test_saving_the_token_keeps_the_rest_of_the_file(paste_token, old, encoding):
    Path(".env").write_bytes(f"# Zoë’s bot\r\n{old}\r\nDATABASE_URL=José.db".encode(encoding))
    paste_token()
    saved, settings = Path(".env").read_text(encoding="utf-8"), Settings()
    assert (settings.discord_token.get_secret_value(), settings.database_url) == (TOKEN, "José.db")
    assert saved.startswith("# Zoë’s bot\n")
    assert saved.upper().count("DISCORD_TOKEN") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix permissions")
def test_a_new_env_file_is_private(paste_token):
    paste_token()
    assert Path(".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert Path(".env").stat().st_mode & 0o777 == 0o600


def test_a_token_that_cannot_be_saved_is_used_and_left_nowhere(paste_token, capsys):
    Path(".env").mkdir()
    assert paste_token() == TOKEN
    assert "Cannot save .env" in capsys.readouterr().out
    assert list(Path().iterdir()) == [Path(".env")]


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("SHARD_COUNT", "many", "SHARD_COUNT: Input should be a valid integer"),
        ("SHARD_IDS", "0,1", "SHARD_IDS must be different numbers from 0 to 0"),
        ("DISCORD_API_URL", "proxy", "DISCORD_API_URL"),
        ("DATABASE_URL", "mysql://x/y", "only SQLite and PostgreSQL"),
        ("DATABASE_URL", "postgres://me:secret@127.0.0.1:{closed}/x", "Cannot use the database"),
    ],
)
def test_a_bad_setting_is_one_message_that_names_it(name, value, cause, unused_tcp_port):
    environment = {name: value.format(closed=unused_tcp_port)}
    result = CliRunner().invoke(app, ["db", "upgrade"], env=environment)
    assert result.exit_code == 1
    (message,) = result.stderr.splitlines()
    assert cause in message
    assert f"{name} comes from the environment." in message
    assert "secret" not in message


def test_an_error_says_which_of_two_values_was_used():
    Path(".env").write_text("SHARD_COUNT=few\n")
    from_file = CliRunner().invoke(app, ["run"]).stderr
    assert f"SHARD_COUNT comes from {Path('.env').absolute()}." in from_file
    outranked = CliRunner().invoke(app, ["run"], env={"SHARD_COUNT": "many"}).stderr
    assert "comes from the environment, which outranks the different value" in outranked


@pytest.mark.parametrize(
    ("file", "line", "named"),
    [
        (".env", "TOKEN={}", "has TOKEN, which is not read. Did you mean DISCORD_TOKEN?"),
        (".env", "discrod_token={}", "Did you mean DISCORD_TOKEN?"),
        (".env", "DATABSE_URL={}", "Did you mean DATABASE_URL?"),
        (".env", "# Mine\n\nDISCORD_TOKEN: {}", "Line 3 of .env is not read"),
        (".env", "{}", "Line 1 of .env is not read"),
        (".env.txt", "DISCORD_TOKEN={}", ".env.txt sets DISCORD_TOKEN"),
        (".env.example", "DISCORD_TOKEN={}", ".env.example sets DISCORD_TOKEN"),
    ],
)
def test_a_near_miss_is_named_and_its_value_is_not(file, line, named):
    Path(file).write_text(line.format(TOKEN), encoding="utf-16")
    result = CliRunner().invoke(app, ["run"])
    assert (result.exit_code, named in result.stderr) == (1, True), result.stderr
    assert TOKEN.lower() not in result.output.lower()


@pytest.mark.parametrize("value", ["${{Postgres.DATABASE_URL}}", "${NOT_SET_ANYWHERE}"])
def test_a_placeholder_in_the_file_makes_no_database(value):
    Path(".env").write_text(f"DATABASE_URL={value}\n")
    assert CliRunner().invoke(app, ["db", "upgrade"]).exit_code == 1
    assert list(Path().iterdir()) == [Path(".env")]


@pytest.mark.parametrize(("arguments", "printed"), [([], "DISCORD_TOKEN"), (["db"], "backup")])
def test_the_package_runs_as_a_module(arguments, printed):
    result = battleship(*arguments)
    assert printed in result.stdout + result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line", ["DISCORD_TOKEN={}", 'export discord_token = "Bot {}" # café'])
def test_env_files_are_read_as_people_save_them(encoding, line, monkeypatch):
    text = f"{line.format(TOKEN)}\r\nSHARD_COUNT=4\r\nSHARD_IDS=1, 3\r\nLOG_LEVEL=debug\r\n"
    Path(".env").write_bytes(text.encode(encoding))
    monkeypatch.setenv("SHARD_COUNT", "8")
    settings = Settings()
    assert settings.discord_token.get_secret_value() == TOKEN
    assert (settings.shard_count, settings.shard_ids, settings.log_level) == (8, [1, 3], "DEBUG")
    assert TOKEN not in repr(settings)


def test_the_example_explains_every_setting_and_changes_none():
    defaults = Settings()
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    Path(".env").write_text(example)
    assert Settings() == defaults
    assert all(f"{name.upper()}=" in example for name in Settings.model_fields)


def test_upgrade_and_backup_use_the_working_folder():
    for arguments in (["db", "upgrade"], ["db", "backup", "copy.db"]):
        assert CliRunner().invoke(app, arguments).exit_code == 0
    assert {"battleship.db", "copy.db"} <= {path.name for path in Path().iterdir()}


def test_help_loads_nothing_heavy():
    loaded = battleship("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "typer" in loaded
    assert not [
        name
        for name in ("discord", "numpy", "sqlalchemy", "PIL", "chardet")
        if f" {name}\n" in loaded
    ]
