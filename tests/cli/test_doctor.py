import asyncio
import json

import psycopg
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from typer.testing import CliRunner

from bot.cli import app
from bot.service.upkeep import registration
from tests.process.standin.server import StandIn
from tests.released.record import restore
from tests.service.table import Table

TOKEN = "made.up-token_1"


def installs(scopes=("applications.commands", "bot"), permissions=8):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


@pytest.fixture
async def doctor(tmp_path, monkeypatch):
    """Runs it against a Discord that only answers reads, with these application settings."""
    application = {"id": "42", "name": "Fleet", "integration_types_config": {"0": installs()}}

    async def describe(request):
        status = 200 if request.headers["Authorization"] == f"Bot {TOKEN}" else 401
        body = json.dumps(application if status == 200 else {"code": 0}).encode()
        return web.Response(status=status, body=body, content_type="application/json")

    async def run(settings=None, **changes):
        application.update(changes)
        before = {path: path.read_bytes() for path in tmp_path.iterdir()}
        result = await asyncio.to_thread(
            CliRunner().invoke, app, ["doctor"], env=settings, catch_exceptions=False
        )
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
        assert TOKEN not in result.output
        faults = [line for line in result.stdout.splitlines() if line.startswith("fault")]
        assert result.exit_code == (1 if faults else 0)
        return faults, result.stdout

    discord = web.Application()
    discord.router.add_get("/oauth2/applications/@me", describe)
    async with TestServer(discord, host="127.0.0.1") as server:
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("DISCORD_API_URL", str(server.make_url("")))
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        yield run


async def test_before_a_first_start_it_gives_the_links_or_what_to_switch_on(doctor):
    faults, printed = await doctor()
    assert faults == []
    assert "client_id=42&scope=bot&permissions=" in printed
    assert "switch on User Install" in printed
    _, printed = await doctor(integration_types_config={"0": installs(permissions=2048), "1": {}})
    assert "client_id=42&integration_type=1&scope=applications.commands" in printed
    assert "does not ask for View Channel, Embed Links, Attach Files" in printed


@pytest.mark.parametrize(
    ("changes", "mend"),
    [
        ({"interactions_endpoint_url": "https://example.com"}, "Clear Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Switch off Requires OAuth2 Code Grant"),
        ({"approximate_guild_count": 2600}, "Set SHARD_COUNT to 2"),
        ({"integration_types_config": {"1": {}}}, "Switch on Guild Install"),
        (
            {"integration_types_config": {"0": installs(["applications.commands"], 0)}},
            "add the scope bot with View Channel, Send Messages",
        ),
    ],
)
async def test_a_fault_in_the_application_comes_with_its_mend(doctor, changes, mend):
    (fault,), _ = await doctor(**changes)
    assert mend in fault


async def test_every_fault_is_reported_in_one_run(doctor, sqlite_file):
    sqlite_file.write_bytes(sqlite_file.read_bytes()[:20480])
    sqlite_file.with_name(".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    (database, token), _ = await doctor({"DISCORD_TOKEN": "stale"})
    assert "is damaged" in database and "restore a backup" in database
    assert "Reset Token" in token and "environment, which outranks" in token


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DISCORD_TOKEN", None, "needs a Discord token"),
        ("DISCORD_TOKEN", "tökén", "characters that no token has"),
        ("DISCORD_API_URL", "http://127.0.0.1:{closed}", "Cannot reach Discord"),
        ("DATABASE_URL", "nowhere/x.db", "is missing"),
        ("DATABASE_URL", "host=db password=secret", "neither a URL nor a file name"),
        ("DATABASE_URL", "postgres://me:secret@127.0.0.1:{closed}/x", "Check that the server"),
    ],
)
async def test_a_bad_setting_is_a_fault(doctor, name, value, cause, unused_tcp_port):
    (fault,), printed = await doctor({name: value and value.format(closed=unused_tcp_port)})
    assert cause in fault
    assert "secret" not in printed


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (lambda discord: discord.block.begin(3600), "blocked this host's address until"),
        (lambda discord: discord.limits.exhaust_global(600), "limiting this bot's requests"),
    ],
)
async def test_a_429_is_named_for_what_it_is_after_one_request(doctor, trouble, cause):
    async with StandIn() as discord:
        trouble(discord)
        settings = {"DISCORD_API_URL": discord.api_url, "DISCORD_TOKEN": discord.token}
        (fault,), _ = await doctor(settings)
    assert cause in fault
    assert "DISCORD_API_URL" not in fault
    assert len(discord.block.knocks) + discord.requests.total() == 1


async def test_an_older_database_is_not_upgraded(doctor, tmp_path):
    restore("battleship.db")
    (tmp_path / "battleship.db").chmod(0o644)
    _, printed = await doctor()
    assert "The next start upgrades" in printed
    assert "chmod 600" in printed


async def test_another_applications_token_is_a_fault_until_it_is_confirmed(doctor, database_url):
    table = Table(database_url)
    await registration.claim_database(table.db, 7, None)
    await table.close()
    (fault,), _ = await doctor({"DATABASE_URL": database_url})
    assert "belongs to application 7" in fault and "DISCORD_APPLICATION_ID=42" in fault
    faults, printed = await doctor({"DATABASE_URL": database_url, "DISCORD_APPLICATION_ID": "42"})
    assert (faults, "next start moves it" in printed) == ([], True)
    assert (await doctor({"DATABASE_URL": database_url}, id="7"))[0] == []


async def test_a_postgres_that_answers_but_cannot_be_written_is_a_fault(doctor, postgres_url):
    async def faults(setting):
        return (await doctor({"DATABASE_URL": f"{postgres_url}?options=-c{setting}"}))[0]

    with psycopg.connect(postgres_url) as connection:
        connection.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    assert await faults("timezone%3DUTC") == []
    assert "may not create tables" in (await faults("role%3Dpg_read_all_data"))[0]
    await Table(postgres_url).close()
    assert "may not change the table" in (await faults("role%3Dpg_read_all_data"))[0]
    assert "is read-only" in (await faults("default_transaction_read_only%3Don"))[0]


async def test_it_says_when_the_privacy_policy_is_missing(doctor):
    assert "set Privacy Policy URL" in (await doctor())[1]
    assert "Privacy" not in (await doctor(privacy_policy_url="https://example.org"))[1]
