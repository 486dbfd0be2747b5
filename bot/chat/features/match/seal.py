"""The AI's promise not to move a ship, and the proof that it kept it."""

import re
import shlex
import textwrap

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.markdown import code_block, small
from bot.chat.ui.screen import Screen
from bot.game.matches.seal import Seal
from bot.service.matches.views import MatchView
from bot.words import Text, _, joined


def seal_note(match: MatchView) -> list[Text]:
    if match.seal is None:
        return []
    return [_("The AI's fleet is sealed: {seal}", seal=_in_groups(match.seal))]


def seal_buttons(match: MatchView) -> list[Button]:
    return [Button(_("Check the seal"), Control.CHECK_SEAL.id(match.id))] if match.seal else []


def proof_screen(seal: Seal) -> Screen:
    result = (
        _("✅ **The seal holds.** The AI's fleet is the one that it sealed before the first shot.")
        if seal.holds
        else _("❌ **The seal is broken.** This is not the fleet that the AI sealed at the start.")
    )
    advice = _("To check for yourself, run this. It should give {seal}", seal=_in_groups(seal))
    return Screen(joined("\n", (result, small(advice), code_block(_command(seal.proof or "")))))


def _command(proof: str) -> str:
    """In pieces that fit a phone, which printf joins again."""
    ships, _salt, salt = proof.rpartition("salt ")
    pieces = [*re.findall(r".+?; ", ships), f"salt {salt[:16]}", salt[16:]]
    return " \\\n".join(["printf %s", *map(shlex.quote, pieces), "| sha256sum"])


def _in_groups(seal: Seal) -> str:
    # As one word, the seal is wider than a phone.
    return " ".join(textwrap.wrap(seal.digest, 16))
