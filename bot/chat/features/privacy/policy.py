"""The link to the privacy policy that the host has given Discord."""

from dataclasses import replace
from urllib.parse import quote

import discord

from bot.chat.ui.markdown import Markdown
from bot.chat.ui.screen import Screen
from bot.words import _, layout


def with_policy(screen: Screen, client: discord.Client) -> Screen:
    url = client.application and client.application.privacy_policy_url
    if not url:
        return screen
    address = Markdown(quote(url, safe=":/?#@!$&+,;=%"))
    link = layout("[{}](<{}>)", _("Privacy policy"), address)
    if screen.lines:  # Small print is an embed's footer, which shows no links.
        return replace(screen, lines=[*screen.lines, link])
    return replace(screen, heading=layout("{}\n-# {}", screen.heading, link))
