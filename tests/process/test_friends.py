"""Whole matches where the bot can only answer. Any use of the channel's routes is a violation."""

import asyncio

import pytest

from bot.game.matches.stages import Ending
from tests.process.forked import ForkedBot
from tests.process.member import (
    Member,
    accepted,
    board_in,
    labelled,
    only_board,
    place_by_buttons,
    private_with,
    reply_to,
    shown_move,
    start_with_friend,
    to_move,
)
from tests.process.standin.endpoints import CALLBACK, TOKEN_SECONDS, UPDATE
from tests.process.standin.state import Refused
from tests.process.stored import Stored, match_id_of
from tests.process.waiting import until

shared = pytest.mark.asyncio(loop_scope="module")
_DAY = 86_400_000


def friends_in(discord, kind="dm"):
    installer, friend = Member(discord), Member(discord)
    discord.strangers.add(friend.id)
    return discord.add_conversation(installer, kind), [installer, friend]


def public(channel):
    return [message for message in channel.messages.values() if not message.viewer]


async def only_ping(channel, board):
    """Once any older one has gone. It is a reply, by which a player can jump to the board."""
    await until(lambda: len(public(channel)) == 2, "the board and one ping", seconds=15)
    shown, ping = public(channel)
    assert shown is board is ping.reply_to
    return ping


def assert_no_orphans(channel):
    assert [message.text for message in public(channel) if message.is_orphan] == []


def expire_every_token(discord):
    for asked in discord.interactions.values():
        asked.sent_at -= TOKEN_SECONDS


async def shoot(channel, members, stored, *, hit, shots=1):
    """`shots` is 2 if the other player has fired ahead, and so answers at once."""
    game = stored.match(match_id_of(await only_board(channel, "row"))).game
    board = await only_board(channel, "row", game.move)
    ships = game.fleets[1 - game.turn].ship_at
    cell = next(c for c in game.positions[game.turn].open_cells if (c in ships) == hit)
    shooter = to_move(board, members)

    def button():
        """A late edit can put an older board back for a moment."""
        return shown_move(board) == game.move and labelled(board, "fire", str(cell))

    if not button():
        await reply_to(await shooter.press(board, labelled(board, "row", str(cell)[0])))
    await reply_to(await shooter.press(board, await until(button, f"the button for {cell}")))
    if stored.match(match_id_of(board)).ending:
        return await only_board(channel, "rematch")
    return await only_board(channel, "row", game.move + shots)


async def told(member, board, control):
    """The private words that a press is answered with, whether or not it also redraws."""
    before = set(board.channel.messages)
    await reply_to(await member.press(board, control))

    def new_note():
        notes = (m for m in board.channel.messages.values() if m.id not in before)
        return next((m for m in notes if m.viewer == member.id and not m.is_loading), None)

    return await until(new_note, "a private answer")


@shared
@pytest.mark.parametrize("kind", ["dm", "group"])
async def test_a_friend_with_nothing_installed_plays_a_whole_match_by_buttons(live, kind):
    channel, members = friends_in(live.discord, kind)
    await accepted(channel, *members, rules="sea-battle-8")
    await board_in(members[0].dm, "ready")
    for member in reversed(members):
        await place_by_buttons(channel, member)
    board = await only_board(channel, "fire")
    assert not members[1].dm.messages
    assert "someone else's" in (await told(Member(live.discord), board, "fire")).text

    for _ in range(3):
        board = await shoot(channel, members, live.stored, hit=False)
        assert_no_orphans(channel)
        due = [to_move(board, members).id]
        await until(lambda d=due: public(channel)[-1].pinged == d, "the ping")
        await only_ping(channel, board)
    winner = to_move(board, members)
    hint = await told(winner, board, "hint")
    assert hint.attachments
    await until(lambda: " 1/3" in board.text, "the hint to be counted")
    while not board.controls("rematch"):
        board = await shoot(channel, members, live.stored, hit=True)
        await asyncio.sleep(0.6)  # To keep within the limit on actions.

    assert f"member{winner.id} **wins!**" in board.text
    assert public(channel) == [board]
    assert ("**1–0**" if winner is members[0] else "**0–1**") in board.text
    match = live.stored.match(match_id_of(board))
    assert (match.guild_id, match.terms.pace, match.unrated) == (None, "slow", "between_friends")
    assert not live.stored.rows("SELECT * FROM standings")
    assert "Review" in (await told(Member(live.discord), board, "review")).text
    assert (await reply_to(await members[1].press(board, "rematch"))).pinged == [members[0].id]


@shared
async def test_the_apps_menu_resigning_the_running_score_and_erasure(live):
    channel, (installer, friend) = friends_in(live.discord)
    for score in ("1–0", "2–0"):
        await reply_to(await installer.from_menu(channel, "Challenge to Battleship", friend))
        await reply_to(await friend.press(await board_in(channel, "accept"), "accept"))
        for member in (friend, installer):
            await place_by_buttons(channel, member)
        for _ in range(2):
            board = await shoot(channel, [installer, friend], live.stored, hit=False)
        await reply_to(await friend.press(await told(friend, board, "resign"), "confirm_resign"))
        await until(lambda b=board, s=score: f"**{s}**" in b.text, "the result")

    stats = await reply_to(await installer.command(channel, "stats"))
    assert f"**Against member{friend.id}:** 2 won, 0 lost" in stats.text
    elsewhere = live.discord.add_conversation(installer)
    assert str(friend.id) not in (await reply_to(await installer.command(elsewhere, "stats"))).text
    asked = await installer.command(elsewhere, "stats", member=friend.id)
    assert "**2–0**" in (await reply_to(asked)).text

    offer = await reply_to(await installer.command(channel, "forget-me"))
    question = await reply_to(await installer.press(offer, "forget_ask"))
    await reply_to(await installer.press(question, "forget_confirm"))
    holding = "SELECT 1 FROM {} WHERE user_id = :id"
    await until(
        lambda: (
            not any(
                live.stored.rows(holding.format(t), id=installer.id) for t in ("players", "names")
            )
        ),
        "the erasure",
    )


@shared
async def test_the_apps_menu_works_in_a_server_with_the_bot(live):
    channel, one, other = await live.new_channel(), Member(live.discord), Member(live.discord)
    challenge = await reply_to(await one.from_menu(channel, "Challenge to Battleship", other))
    assert challenge.pinged == [other.id]
    assert "Rated" in challenge.text


@shared
async def test_a_challenge_that_only_its_maker_could_see_is_withdrawn(live):
    channel, (installer, friend) = friends_in(live.discord, "server")
    channel.silenced.add(installer.id)
    answer = await reply_to(await installer.command(channel, "challenge", opponent=friend.id))
    await until(lambda: "Use External Apps" in answer.text, "the explanation")
    assert not answer.controls()
    query = "SELECT ending FROM matches WHERE channel_id = :id"
    assert live.stored.rows(query, id=channel.id) == [("cancelled",)]


@shared
async def test_a_player_whose_answers_are_private_does_not_lose_the_board(live):
    channel, members = friends_in(live.discord, "server")
    board = await start_with_friend(channel, *members)
    channel.silenced.add(to_move(board, members).id)
    assert await shoot(channel, members, live.stored, hit=False) is board


@shared
async def test_a_board_that_only_one_player_can_see_never_replaces_the_public_one(live):
    channel, members = friends_in(live.discord, "server")
    installer = members[0]
    board = await start_with_friend(channel, *members)
    if to_move(board, members) is not installer:
        board = await shoot(channel, members, live.stored, hit=False)
    move = shown_move(board)
    channel.silenced.add(installer.id)
    copy = await reply_to(await installer.command(channel, "board"))
    assert copy.viewer == installer.id
    await reply_to(await installer.press(copy, "fire"))
    await until(lambda: move + 1 in map(shown_move, public(channel)), "the shot in public")
    assert live.stored.match(match_id_of(copy)).display.message_id != copy.id


@shared
async def test_a_late_press_on_a_panel_does_not_move_the_match_into_the_bots_dm(live):
    channel, (installer, friend) = friends_in(live.discord)
    await accepted(channel, installer, friend)
    (panel,) = await until(lambda: installer.dm.showing("ready"), "the panel by DM")
    question = await told(friend, await board_in(channel, "place"), "resign")
    await reply_to(await friend.press(question, "confirm_resign"))
    result = await board_in(channel, "rematch")
    assert "is over" in (await told(installer, panel, "ready")).text
    assert public(channel) == [result]
    assert not installer.dm.showing("rematch")


@shared
async def test_a_match_in_a_server_without_the_bot_sends_its_panel_and_no_refusal(live):
    channel, (installer, friend) = friends_in(live.discord, "server")
    await accepted(channel, installer, friend)
    await until(lambda: installer.dm.showing("ready"), "the panel by DM", seconds=15)
    assert list(channel.messages.values()) == public(channel)


@shared
async def test_a_ping_that_no_token_could_carry_goes_with_the_next_press(live):
    channel, (installer, friend) = friends_in(live.discord)
    await accepted(channel, installer, friend)
    await place_by_buttons(channel, friend)
    board = await board_in(channel, "place")
    await until(lambda: "is ready" in board.text, "the first Ready")
    expire_every_token(live.discord)
    await installer.get_ready()
    match_id = match_id_of(board)
    await until(lambda: live.stored.match(match_id).display.catch_up_at is None, "giving up")
    await reply_to(await installer.press(board, "refresh"))
    assert await only_board(channel, "row") is board
    assert (await only_ping(channel, board)).pinged == [friend.id]


@shared
async def test_no_way_of_firing_leaves_a_reply_to_a_deleted_message(live):
    channel, members = friends_in(live.discord)
    installer = members[0]
    board = await start_with_friend(channel, *members)
    assert_no_orphans(channel)
    hint = await told(to_move(board, members), board, "hint")
    await reply_to(await to_move(board, members).press(hint, hint.controls()[0]))
    board = await only_board(channel, "row", 1)
    await until(lambda: hint.id not in channel.messages, "the hint to go")
    assert_no_orphans(channel)
    assert (await only_ping(channel, board)).pinged == [to_move(board, members).id]

    moved = await reply_to(await installer.command(channel, "board"))
    await until(lambda: public(channel) == [moved], "the old board and its ping to go")
    assert_no_orphans(channel)


@shared
async def test_a_malformed_board_is_logged_as_a_bug_and_the_next_press_shows_it(live):
    channel, members = friends_in(live.discord)
    board = await start_with_friend(channel, *members)

    def refuse(route, body):
        if route == CALLBACK and body["type"] == UPDATE:
            live.discord.listeners.remove(refuse)
            raise Refused(400, 50035, "Invalid Form Body")

    live.discord.listeners.append(refuse)
    shooter = to_move(board, members)
    refused = await shooter.press(board, "fire")
    await live.bot.logged("a bug in this bot", seconds=15)
    del live.discord.interactions[refused.token]
    live.bot.log = ""
    await reply_to(await shooter.press(board, "refresh"))
    assert await only_board(channel, "row", 1) is board


@shared
async def test_personal_commands_work_everywhere_and_belong_to_no_server(live):
    channel, (installer, _) = friends_in(live.discord, "server")
    for command in ("daily", "assistant", "history", "help", "preferences", "forget-me", "solo"):
        assert "Reference" not in (await reply_to(await installer.command(channel, command))).text
    await place_by_buttons(channel, installer)
    await reply_to(await installer.press(await only_board(channel, "fire"), "fire"))
    assert not live.stored.rows("SELECT * FROM guilds WHERE guild_id = :id", id=channel.guild.id)
    for command in ("settings", "leaderboard"):
        offered = live.discord.commands[command]
        assert (offered["integration_types"], offered["contexts"]) == ([0], [0])


# These come last: while one runs on its own event loop, nothing answers the shared bot.
async def test_a_board_left_for_hours_comes_down_with_the_ping(discord, tmp_path):
    channel, members = friends_in(discord)
    async with ForkedBot(discord, tmp_path) as bot:
        await bot.connected()
        old = await start_with_friend(channel, *members)
    expire_every_token(discord)
    del channel.messages[old.id]
    old.id -= _DAY << 22
    channel.messages[old.id] = old

    with Stored(tmp_path / "battleship.db") as stored:
        stored.change(f"UPDATE matches SET message_id = {old.id}")
        async with ForkedBot(discord, tmp_path) as bot:
            await bot.connected()
            board = await shoot(channel, members, stored, hit=False)
            assert (board.reply_to, board.pinged) == (old, [to_move(board, members).id])
            assert_no_orphans(channel)
            assert (old.text, old.attachments) == ("-# The match continues below.", [])
            assert stored.match(1).display.message_id == board.id
            assert await shoot(channel, members, stored, hit=False) is board
    assert not bot.errors, bot.log


async def test_a_match_outlives_its_tokens_a_kill_and_days_of_silence(discord, tmp_path):
    channel, members = friends_in(discord, "group")
    installer, friend = members
    async with ForkedBot(discord, tmp_path) as bot:
        await bot.logged("integration_type=1")
        await reply_to(await installer.command(channel, "challenge"))
        await reply_to(await friend.press(await board_in(channel, "accept"), "accept"))
        await place_by_buttons(channel, friend)
        board = await board_in(channel, "place")
        await until(lambda: "is ready" in board.text, "the first Ready")
        panel = await until(lambda: installer.dm.showing("ready"), "the panel by DM")
        expire_every_token(discord)
        assert "Refresh" in (await reply_to(await installer.press(panel[0], "ready"))).text
        assert not board.controls("fire")

    async with ForkedBot(discord, tmp_path) as bot:
        await bot.connected()
        with Stored(tmp_path / "battleship.db") as stored:
            await reply_to(await Member(discord).press(board, "refresh"))
            await only_board(channel, "row")
            for _ in range(2):
                expire_every_token(discord)
                assert await shoot(channel, members, stored, hit=False) is board
            late = to_move(board, members)
            (waiting,) = set(members) - {late}
            assert not board.controls("claim")

            expire_every_token(discord)
            stored.change(f"UPDATE matches SET deadline = deadline - {_DAY}")
            await until(lambda: stored.match(1).awaited[0].had_overtime, "the overtime")
            await reply_to(await waiting.press(board, "refresh"))
            assert await only_board(channel, "claim") is board
            assert not board.controls("refresh")
            assert "kept waiting" in (await told(late, board, "claim")).text
            assert "still has time" in (await told(waiting, board, "claim")).text

            expire_every_token(discord)
            stored.change(f"UPDATE matches SET deadline = deadline - {9 * _DAY}")
            await until(lambda: stored.match(1).clock is None, "the clock to stop")
            assert stored.match(1).ending is None
            await reply_to(await waiting.press(board, "claim"))
            assert f"member{waiting.id} **wins!**" in (await only_board(channel, "rematch")).text
            assert stored.match(1).ending is Ending.OUT_OF_TIME
        assert not bot.errors, bot.log
    assert private_with(channel, friend, "ready") is None


async def test_an_application_without_user_installs_starts_as_before(discord, tmp_path):
    discord.takes_user_installs = False
    async with ForkedBot(discord, tmp_path) as bot:
        await bot.logged("switch on User Install")
    assert {tuple(each["integration_types"]) for each in discord.commands.values()} == {(0,)}
