"""The AI's promise not to move a ship, and the proof that it kept it."""

import textwrap

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.markdown import code_block
from bot.chat.ui.screen import Screen
from bot.service.matches.views import MatchView, Seal
from bot.words import Text, _, joined


def seal_note(match: MatchView) -> list[Text]:
    if match.seal is None:
        return []
    return [_("The AI's fleet is sealed: {seal}", seal=_in_groups(match.seal))]


def seal_buttons(match: MatchView) -> list[Button]:
    return [Button(_("Check the seal"), Control.CHECK_SEAL.id(match.id))] if match.seal else []


def proof_screen(seal: Seal) -> Screen:
    advice = _(
        "To check that the AI never moved a ship, run this. It gives the seal, {seal}",
        seal=_in_groups(seal),
    )
    return Screen(joined("\n", (advice, code_block(f"printf %s '{seal.proof}' | sha256sum"))))


def _in_groups(seal: Seal) -> str:
    # As one word, the seal is wider than a phone.
    return " ".join(textwrap.wrap(seal.digest, 16))
