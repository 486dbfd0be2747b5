"""Who reads which language. The catalogues are made up, so that no wording matters here."""

import json

import pytest

from bot import languages
from bot.errors import StorageError
from bot.service.members import export, throttle
from tests.chat.simulator import alter_interactions
from tests.chat.world import controls, running_world, text
from tests.languages.made_up import languages_in, made_up, write_catalogues


@pytest.fixture(scope="module", autouse=True)
def catalogues(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(languages, "FOLDER", write_catalogues(tmp_path_factory.mktemp("languages")))
        languages.language_of.cache_clear()
        yield languages.FOLDER
    languages.language_of.cache_clear()


@pytest.fixture
async def world(sqlite_file, monkeypatch):
    """A French server, in which Alice's Discord is in German and Bob's in Russian."""
    async with running_world(sqlite_file) as world:
        world.locales = {world.guild.id: "fr", world.alice.id: "de", world.bob.id: "ru"}

        def set_locales(record, payload):
            payload["locale"] = world.locales.get(record.user_id, "ja")
            if record.guild_id:
                payload["guild_locale"] = world.locales[record.guild_id]

        alter_interactions(monkeypatch, set_locales)
        yield world


def spoken(message):
    (code,) = languages_in(text(message) + str(controls(message)))
    return code


async def press(world, member, message, name, *values):
    ids = (each["custom_id"] for each in controls(message) if not each.get("disabled"))
    custom_id = next(each for each in ids if each.partition(":")[0] == name)
    world.pause()
    actor = world._actor(member, message)
    if values:
        return await actor.select(message, list(values), custom_id=custom_id)
    return await actor.click(message, custom_id=custom_id)


async def accepted(world, **options):
    challenge = await world.slash(world.alice, "challenge", opponent=world.bob, **options)
    await press(world, world.bob, challenge.response, "accept")


async def started(world, **options):
    await accepted(world, **options)
    for member in (world.alice, world.bob):
        await press(world, member, world.dm(member), "ready")


async def choose_own(world, member, code):
    shown = (await world.slash(member, "preferences")).response
    await press(world, member, shown, "own_language", code)
    return shown


@pytest.mark.parametrize(
    ("locale", "code"),
    [("es-ES", "es"), ("es-419", "es"), ("pt-BR", "pt_BR"), ("en-GB", "en"), ("xx-new", "en")],
)
async def test_a_private_answer_follows_the_members_discord(world, locale, code):
    world.locales[world.alice.id] = locale
    assert spoken((await world.slash(world.alice, "help")).response) == code
    assert spoken((await world.slash(world.alice, "resign")).response) == code


async def test_public_answers_follow_the_server_and_dms_each_member(world):
    assert spoken((await world.slash(world.alice, "leaderboard")).response) == "fr"
    await accepted(world)
    assert spoken(await world.board()) == "fr"
    assert (spoken(world.dm(world.alice)), spoken(world.dm(world.bob))) == ("de", "ru")
    for member in (world.alice, world.bob):
        await press(world, member, world.dm(member), "ready")
    assert (spoken(await world.board()), spoken(world.dm(world.bob))) == ("fr", "ru")


async def test_a_ping_after_a_restart_is_in_the_language_last_seen(world):
    await started(world, pace="slow")
    first, _cell = await world.next_shot(hit=False)
    world.locales[first.id] = "pt-BR"
    await world.slash(first, "help")
    await world.restart()
    await world.skip(hours=23, minutes=30)
    ping = world.public_messages()[-1]
    assert f"<@{first.id}>" in ping.content
    assert spoken(ping) == "pt_BR"


async def test_a_members_choice_overrides_their_discord_until_it_is_undone(world):
    assert spoken(await choose_own(world, world.alice, "es")) == "es"
    await accepted(world)
    assert (spoken(world.dm(world.alice)), spoken(await world.board())) == ("es", "fr")
    assert spoken(await choose_own(world, world.alice, "en")) == "en"
    assert spoken(await choose_own(world, world.alice, "discord")) == "de"


async def test_a_servers_choice_reaches_its_running_matches_but_no_private_answer(world):
    await started(world)
    admin = world.join("dora", manage_guild=True)
    page = (await world.slash(admin, "settings")).response
    await press(world, admin, page, "admin_language")
    for chosen, expected in (("es", "es"), ("discord", "fr")):
        await press(world, admin, page, "set_language", chosen)
        assert [o["value"] for o in controls(page)[0]["options"] if o["default"]] == [chosen]
        await world.miss()
        assert spoken(await world.board()) == expected
        assert spoken((await world.slash(world.alice, "leaderboard")).response) == expected
        assert spoken((await world.slash(world.alice, "help")).response) == "de"


async def test_outside_a_server_a_match_keeps_the_challengers_language(world):
    await choose_own(world, world.alice, "es")
    await world.alice.user.slash("solo", level="cadet")
    world.locales[world.alice.id] = "ru"
    await choose_own(world, world.alice, "discord")
    await press(world, world.alice, world.dm(world.alice), "ready")
    assert spoken(await world.board()) == "es"


async def test_a_shot_asks_the_database_nothing_about_languages(world, monkeypatch):
    await started(world)
    await world.miss()
    member, cell = await world.next_shot(hit=False)
    board = await world.board()
    await world.click(member, board, str(cell)[0])
    asked = []
    for name in ("reader", "chosen_for_guild", "save_seen"):
        monkeypatch.setattr(
            f"bot.service.members.languages.{name}", lambda *_, n=name: asked.append(n)
        )
    await world.click(member, board, str(cell))
    assert ((await world.match()).move, spoken(board), asked) == (2, "fr", [])
    monkeypatch.undo()


async def test_the_language_seen_is_kept_only_with_other_data_and_is_exported_and_erased(world):
    async def exported():
        tables = json.loads(await export.as_json(world.db, world.alice.id))
        return {name: rows for name, rows in tables.items() if rows}

    await world.slash(world.alice, "help")
    assert await exported() == {}
    await accepted(world)
    await choose_own(world, world.alice, "es")
    stored = await exported()
    assert (stored["names"][0]["language"], stored["members"][0]["language"]) == ("de", "es")
    asked = (await world.slash(world.alice, "forget-me")).response
    sure = (await press(world, world.alice, asked, "forget_ask")).response
    await press(world, world.alice, sure, "forget_confirm")
    assert await exported() == {}


async def test_commands_are_translated_but_for_their_names_and_synced_again(world, catalogues):
    solo, menu = (
        world.simulator.commands["solo"],
        world.simulator.commands["Challenge to Battleship"],
    )
    assert set(solo["description_localizations"]) == {"de", "es-ES", "es-419", "fr", "pt-BR", "ru"}
    assert not solo.get("name_localizations")
    level, rules = solo["options"]
    assert not level.get("name_localizations")
    assert level["description_localizations"]["ru"] == made_up(level["description"], "ru")
    assert rules["choices"][0]["name_localizations"]["de"] == made_up("Classic", "de")
    assert menu["name_localizations"]["fr"] == made_up(menu["name"], "fr")

    path, old = catalogues / "de.po", f'"{made_up(solo["description"], "de")}"'
    path.write_text(path.read_text("utf-8").replace(old, '"Gegen die KI"'), "utf-8")
    languages.language_of.cache_clear()
    await world.restart()
    assert world.simulator.commands["solo"]["description_localizations"]["de"] == "Gegen die KI"


async def shoot(world):
    """Returns who fired. The row that is on offer needs no tap of its own."""
    member, _cell = await world.next_shot(hit=False)
    await press(world, member, await world.board(), "fire")
    return member


@pytest.mark.parametrize("stored_by", ["the sweep", "stopping"])
async def test_a_shot_counts_for_the_language_last_seen(world, stored_by):
    await started(world)
    world.locales |= {world.alice.id: "pt-BR", world.bob.id: "pt-BR"}
    member = await shoot(world)
    await (world.wait(6) if stored_by == "the sweep" else world.env.bot.close())
    assert world.sql("SELECT user_id FROM names WHERE language = 'pt_BR'") == [(member.id,)]


async def test_a_shots_language_does_not_overwrite_a_later_one(world):
    await started(world)
    await world.wait(6)
    member = await shoot(world)
    world.locales[member.id] = "pt-BR"
    await world.slash(member, "help")
    await world.wait(6)
    assert world.sql("SELECT language FROM names WHERE user_id = ?", member.id) == [("pt_BR",)]


async def test_refusals_that_cannot_ask_the_database_keep_to_a_members_choice(
    world, monkeypatch, logged_errors
):
    async def refusals(member):
        async def down(_work):
            raise StorageError("Down.")

        bot, heard = world.env.bot, set()
        for owner, name, value in (
            (throttle, "ACTIONS", 0),
            (bot._tasks, "is_draining", True),
            (bot._db, "read", down),
        ):
            with monkeypatch.context() as patch:
                patch.setattr(owner, name, value)
                heard.add(spoken((await world.slash(member, "history")).response))
        logged_errors[:] = [error for error in logged_errors if "Down." not in error]
        return heard

    await started(world)
    member, _cell = await world.next_shot(hit=False)
    await choose_own(world, member, "es")
    assert await refusals(member) == {"es"}
    await world.restart()
    await shoot(world)
    await world.wait(6)
    assert await refusals(member) == {"es"}
    await choose_own(world, member, "discord")
    assert await refusals(member) == {world.locales[member.id]}


async def test_the_fleet_form_opens_with_the_fleet_in_the_members_language(world):
    await accepted(world)
    form = (await press(world, world.alice, world.dm(world.alice), "type_fleet")).modal
    first_line = form["components"][0]["component"]["value"].splitlines()[0]
    assert first_line.startswith(made_up("Carrier: ", "de"))
    assert first_line.endswith((made_up(" across", "de"), made_up(" down", "de")))
