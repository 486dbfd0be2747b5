"""Members who do anything that Discord would let them, in an order that a seed decides."""

from collections import Counter, defaultdict

import discord

from bot.game.matches.ahead import search_of
from bot.game.matches.stages import Stage
from tests.chat.simulator import FORM, PRESS
from tests.chat.world import controls

_BUTTON, _STRING_MENU, _MEMBER_MENU, _ROLE_MENU = 2, 3, 5, 6
_TYPED = ("A1", "j10", "B2 B3 B4", "A1 A1", "Z99", "in 2 min", "A1 across", "@everyone **", "…")
# Between friends a board has one or the other.
_LOOK_AGAIN = ("refresh", "claim")
_SPANS = ({"seconds": 20}, {"seconds": 70}, {"minutes": 4}, {"minutes": 70}, {"hours": 26})


class Walk:
    """`diary` says what was done, and `asked` holds the interactions of the latest step."""

    def __init__(self, world, rng):
        self.world, self.simulator, self.rng = world, world.simulator, rng
        self.admin = world.join("dana", manage_guild=True)
        self.members = [world.alice, world.bob, world.carol, world.join("e_r*in"), self.admin]
        self.channels = [world.channel, world.guild.create_text_channel("more")]
        self.friends = world.guild.create_text_channel("friends")
        self.diary, self.asked, self.pressed = [], [], Counter()
        # Every control that each message has ever had, as a phone that lags behind still shows.
        self._ever_had = defaultdict(dict)

    @property
    def now(self):
        with self.world.env.time_context():
            return discord.utils.utcnow().timestamp()

    def among_friends(self, record, payload):
        """simcord has no DM between members, so one channel's interactions are made to be one's."""
        self.asked.append(record)
        if record.channel_id == self.friends.id:
            del payload["guild_id"], payload["guild_locale"], payload["member"]
            payload["data"].get("resolved", {}).pop("members", None)
            payload |= {
                "channel": {"id": str(self.friends.id), "type": 1},
                "user": self.simulator.user_payload(record.user_id),
                "context": 2,
                "authorizing_integration_owners": {"1": str(self.world.alice.id)},
            }

    def steps(self, count):
        """The rare ones are dealt in proportion, so that even a short walk has them all."""
        shares = {
            self.press_anything: 30,
            self.press_at_once: 7,
            self.press_something_stale: 12,
            self.type_a_command: 12,
            self.start_a_match: 11,
            self.play_on: 11,
            self.fire_ahead: 5,
            self.play_blitz: 1,
            self.play_to_the_end: 0.7,
            self.moderate: 3,
            self.run_a_tournament: 1.5,
            self.hold_or_let_go: 1,
            self.await_the_next_night: 1,
            self.erase_someone: 1.5,
            self.restart: 1,
            self.let_time_pass: 4,
        }
        deck = [step for step, share in shares.items() for _ in range(round(count * share / 100))]
        return self.rng.sample(deck, len(deck))

    async def press_anything(self):
        await self._wander(self._anyone(), self.rng.choice([1, 1, 3]))

    async def press_at_once(self):
        """Two members on one message, before the bot has answered either."""
        if message := self._some_message(member := self._anyone()):
            for each in (member, self._anyone()):
                if self._can_see(each, message):
                    self._send_press(each, message, self._some_control(self._live(message)))
            await self.world.env.settle()

    async def press_something_stale(self):
        member = self._anyone()
        if messages := [m for m in self._seen_by(member) if self._ever_had[m.id]]:
            message = self.rng.choice(messages[-25:])
            await self._press(
                member, message, self._some_control(self._ever_had[message.id].values())
            )

    async def type_a_command(self):
        commands = self.world.env.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
        command, member = self.rng.choice(commands), self._anyone()
        places = [*self.channels, *self.world.channel.threads[-2:]]
        if not command.allowed_contexts or command.allowed_contexts.dm_channel:
            places += [self.friends, None]
        if command.default_permissions:
            member = self.admin
        await self._command(member, command, self.rng.choice(places))
        await self._wander(member, self.rng.choice([0, 2]), on_latest=True)

    async def start_a_match(self):
        name = self.rng.choice(["challenge", "challenge", "challenge", "solo"])
        channel = self.rng.choice([*self.channels, self.friends])
        await self._command(self._anyone(), self.world.env.bot.tree.get_command(name), channel)
        await self._play(self.world.sql("SELECT max(id) FROM matches")[0][0], 4)

    async def play_on(self):
        if unfinished := self.world.sql("SELECT id FROM matches WHERE stage != 'over'"):
            await self._play(self.rng.choice(unfinished)[0], 3)

    async def play_to_the_end(self):
        """Chance alone would never sink a fleet."""
        latest = "SELECT id FROM matches WHERE stage != 'over' ORDER BY id DESC LIMIT 1"
        if not self.world.sql(latest):
            await self.start_a_match()
        for (match_id,) in self.world.sql(latest):
            await self._play(match_id, 90)

    async def fire_ahead(self):
        firing = "SELECT id FROM matches WHERE stage = 'firing' AND level IS NULL"
        if found := self.world.sql(firing):
            most_presses = self.rng.choice([2, 4, 4, 8, 50])
            await self._search(self.rng.choice(found)[0], self.rng.randrange(2), most_presses)

    async def play_blitz(self):
        """Both on their private boards, in a channel where they are likely to be free."""
        one, other = self.rng.sample(self.members, 2)
        channel = self.rng.choice([self.friends, self.world.guild.create_text_channel("blitz")])
        await self._slash(one, "challenge", channel, opponent=other, pace="blitz")
        latest = "SELECT max(id) FROM matches WHERE pace = 'blitz' AND level IS NULL"
        for (match_id,) in self.world.sql(latest):
            await self._play(match_id, 4)
            for seat in (0, 1, 0):
                await self._search(match_id, seat, 5)

    async def moderate(self):
        await self._slash(self.admin, "settings", self.world.channel)
        await self._wander(self.admin, 4, on_latest=True)

    async def run_a_tournament(self):
        options = {"format": self.rng.choice(["swiss", "knockout"])}
        if not self.world.sql("SELECT 1 FROM series"):
            options |= {"starts": "in 30 min", "repeat": "weekly"}
        await self._slash(self.admin, "tournament", self.world.channel, **options)
        for member in self.rng.sample(self.members, self.rng.randint(3, 5)):
            await self._press_named(member, "tournament_join")
        await self._press_named(self.admin, "tournament_start")
        if self.rng.random() < 0.5:
            await self.hold_or_let_go()

    async def hold_or_let_go(self, channel=None):
        await self._slash(self.admin, "tournament", channel or self.world.channel)
        for name in ("tournament_manage", "tournament_hold"):
            await self._press_named(self.admin, name)

    async def await_the_next_night(self):
        for (due_at,) in self.world.sql("SELECT due_at FROM series"):
            self.diary.append("Time passes, until a weekly sign-up opens")
            await self.world.skip(seconds=max(due_at / 1000 - self.now, 0) + 1)

    async def let_held_rounds_go(self):
        held = "SELECT channel_id FROM tournaments WHERE is_held AND ended_at IS NULL"
        for (channel_id,) in self.world.sql(held):
            places = (*self.channels, *self.world.channel.threads)
            await self.hold_or_let_go(next(each for each in places if each.id == channel_id))

    async def erase_someone(self):
        await self._slash(member := self._anyone(), "forget-me", self.world.channel)
        for name in ("forget_ask", "forget_confirm"):
            await self._press_named(member, name)

    async def restart(self):
        self.diary.append("The bot restarts")
        await self.world.restart(down_for=self.rng.choice([0, 30, 4000]))
        await self.world.wait(6)

    async def let_time_pass(self):
        self.diary.append(f"Time passes: {(span := self.rng.choice(_SPANS))}")
        await self.world.skip(**span)

    async def give_up(self, match):
        """By its own buttons, as a friend with nothing installed must."""
        member, board = self._member(match.members[0]), self.board_of(match)
        await self._press_named(member, "refresh", board)
        await self._press_named(member, "resign", self.board_of(await self.world.match(match.id)))
        await self._press_named(member, "confirm_resign")

    def board_of(self, match):
        return self.simulator.stored_messages.get(match.display.channel_id, {}).get(
            match.display.message_id
        )

    def messages(self):
        found = (
            message for each in self.simulator.stored_messages.values() for message in each.values()
        )
        return sorted(found, key=lambda message: message.id)

    def only_reader(self, message):
        """None for a public message."""
        if message.flags & discord.MessageFlags(ephemeral=True).value:
            return int(message.interaction_metadata["user"]["id"])
        readers = (
            user for user, dm in self.simulator.dm_channels.items() if dm == message.channel_id
        )
        return next(readers, None)

    async def _play(self, match_id, most_presses):
        for _ in range(most_presses if match_id else 0):
            match = await self.world.match(match_id)
            if not (match and match.ending is None and (board := self.board_of(match))):
                return
            seats = [1] if match.stage is Stage.CHALLENGE else [s.number for s in match.awaited]
            member = self._member(match.members.get(self.rng.choice(seats), self._anyone().id))
            if match.stage is Stage.CHALLENGE:
                await self._press_named(member, "accept", board)
            elif match.stage is Stage.PLACING:
                if self.rng.random() < 0.4:
                    await self._press_named(member, "place", board)
                await self._press_named(member, f"ready:{match.id.written}")
            else:
                await self._aim_well(member, match, board)

    async def _search(self, match_id, seat, most_presses):
        for press in range(most_presses if match_id else 0):
            match = await self.world.match(match_id)
            if not (match and match.stage is Stage.FIRING and (board := self.board_of(match))):
                return
            member, position = self._member(match.members[seat]), search_of(match, seat)
            if not press:
                await self._press_named(member, "ahead", board)
            elif not position.is_finished:
                cell, written = self._good_cell(match, seat), match.id.written
                shot = f"ahead_fire:{written}:{len(position.shots)}:{cell}"
                if not await self._press_named(member, shot):
                    await self._press_named(member, f"ahead_row:{written}:{cell.row}")

    def _good_cell(self, match, seat):
        ships, cells = match.game.fleets[1 - seat].ship_at, search_of(match, seat).open_cells
        return next(c for c in cells if c in ships or self.rng.random() < 0.01)

    async def _aim_well(self, member, match, board):
        cell = self._good_cell(match, match.game.turn)
        drawn_for = f"{match.id.written}:{match.move}"
        for name in (f"fire:{drawn_for}:{cell}", f"row:{drawn_for}:{cell.row}", *_LOOK_AGAIN):
            if await self._press_named(member, name, board):
                return

    async def _wander(self, member, presses, *, on_latest=False):
        for _ in range(presses):
            if message := self._some_message(member, on_latest):
                await self._press(member, message, self._some_control(self._live(message)))
            on_latest = True

    def _some_message(self, member, on_latest=False):
        messages = [message for message in self._seen_by(member) if self._live(message)]
        return messages and self.rng.choice(messages[-1 if on_latest else -12 :])

    def _some_control(self, choices):
        """By kind first, or a board's twenty cells and rows would crowd out the rest."""
        kinds = defaultdict(list)
        for control in choices:
            kinds[control["custom_id"].split(":")[0]].append(control)
        return self.rng.choice(self.rng.choice(list(kinds.values())))

    async def _press_named(self, member, name, message=None):
        for each in [message] if message else reversed(self._seen_by(member)):
            for control in self._live(each):
                if f"{control['custom_id']}:".startswith(f"{name}:"):
                    await self._press(member, each, control)
                    return True
        return False

    async def _press(self, member, message, control):
        record = self._send_press(member, message, control)
        if self.rng.random() < 0.12:  # A double tap.
            self._send_press(member, message, control)
        await self.world.env.settle()
        if record.modal:
            box = record.modal["components"][0]["component"]
            words = self.rng.choice([box.get("value") or "A1 miss", self.rng.choice(_TYPED)])
            typed = {"type": 18, "component": {"type": 4, "custom_id": "text", "value": words}}
            form = {"custom_id": record.modal["custom_id"], "components": [typed]}
            self._send(member, message, FORM, form)
            await self.world.env.settle()

    def _send_press(self, member, message, control):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if control["type"] == _STRING_MENU:
            data["values"] = [self.rng.choice(control["options"])["value"]]
        elif control["type"] != _BUTTON:
            handles = {
                _MEMBER_MENU: self.members,
                _ROLE_MENU: list(self.world.guild.roles.values()),
            }
            offered = handles.get(control["type"], self.channels)
            count = self.rng.randint(control["min_values"], min(2, control["max_values"]))
            data |= {"values": [], "resolved": {}}
            for chosen in self.rng.sample(offered, count):
                data["values"].append(str(chosen.id))
                self.simulator.resolve(member, chosen, data["resolved"], message.channel_id)
        return self._send(member, message, PRESS, data)

    def _send(self, member, message, kind, data):
        self.world.pause()
        self.pressed[data["custom_id"].split(":")[0]] += 1
        self.diary.append(f"{member.name}: {data['custom_id']} {data.get('values', '')}")
        return self.simulator.interact(member, message.channel_id, message.id, kind, data)

    async def _command(self, member, command, channel):
        options = {}
        for option in command.parameters:
            if option.type is discord.AppCommandOptionType.user:
                values = [each if channel else each.user for each in self.members]
            elif option.type is discord.AppCommandOptionType.integer:
                values = range(option.min_value, option.max_value + 1)
            else:
                values = [choice.value for choice in option.choices] or _TYPED
            if option.required or self.rng.random() < 0.7:
                options[option.name] = self.rng.choice(values)
        await self._slash(member, command.name, channel, **options)

    async def _slash(self, member, name, channel, /, **options):
        self.world.pause()
        self.diary.append(f"{member.name}: /{name} {options} in {channel and channel.name}")
        await (
            member.slash(channel, name, **options)
            if channel
            else member.user.slash(name, **options)
        )

    def _seen_by(self, member):
        return [message for message in self.messages() if self._can_see(member, message)]

    def _can_see(self, member, message):
        return self.only_reader(message) in (None, member.id)

    def _live(self, message):
        live = [c for c in controls(message) if "custom_id" in c and not c.get("disabled")]
        self._ever_had[message.id] |= {control["custom_id"]: control for control in live}
        return live

    def _anyone(self):
        return self.rng.choice(self.members)

    def _member(self, user_id):
        return next(member for member in self.members if member.id == user_id)
