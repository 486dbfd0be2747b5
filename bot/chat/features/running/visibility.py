"""Which of a server's channels and threads a member can see."""

import discord


class Visibility:
    """Discord has to be asked about private and archived threads. `requests_made` counts that."""

    def __init__(self, member: discord.Member, here_id: int) -> None:
        self._member, self._guild = member, member.guild
        self._known = {here_id: True}
        self.requests_made = 0

    def can_see_channel(self, channel_id: int) -> bool:
        channel = self._guild.get_channel(channel_id)
        return channel is not None and channel.permissions_for(self._member).view_channel

    async def can_see(self, channel_id: int, parent_id: int | None) -> bool:
        """What the bot cannot see itself counts as hidden."""
        if channel_id not in self._known:
            try:
                self._known[channel_id] = await self._find_out(channel_id, parent_id)
            except (discord.NotFound, discord.Forbidden):
                self._known[channel_id] = False
        return self._known[channel_id]

    async def _find_out(self, channel_id: int, parent_id: int | None) -> bool:
        if self._guild.get_channel(channel_id):
            return self.can_see_channel(channel_id)
        if parent_id is not None and not self.can_see_channel(parent_id):
            return False
        thread: object = self._guild.get_thread(channel_id)
        if thread is None:
            self.requests_made += 1
            thread = await self._guild.fetch_channel(channel_id)
        if not (isinstance(thread, discord.Thread) and self.can_see_channel(thread.parent_id)):
            return False
        if thread.is_private() and not thread.permissions_for(self._member).manage_threads:
            # Unlike the list of a thread's members, one of them needs no privileged intent.
            self.requests_made += 1
            await thread.fetch_member(self._member.id)
        return True
