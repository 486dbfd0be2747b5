"""The load test's floor: a discord.py bot that answers every press with one fixed picture.

It makes one request a press, an interaction callback that replaces the message's attachment.
It sends no text, embed or buttons, and has no database.
"""

import io
import os
import sys
from pathlib import Path

import discord

from bot.chat.discord_internals import use_addresses


def main() -> None:
    use_addresses(os.environ["DISCORD_API_URL"], os.environ["DISCORD_GATEWAY_URL"])
    picture = Path(sys.argv[1]).read_bytes()
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)

    @client.event
    async def on_ready() -> None:
        print("Connected", flush=True)

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        file = discord.File(io.BytesIO(picture), "battleship.png")
        await interaction.response.edit_message(attachments=[file])

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main()
