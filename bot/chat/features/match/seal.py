"""The AI's promise not to move a ship, and the proof that it kept it."""

import textwrap

from bot.chat.ui.markdown import code_block
from bot.service.views import MatchView, Seal
from bot.words import Text, _


def seal_note(match: MatchView) -> list[Text]:
    if match.seal is None:
        return []
    return [_("The AI's fleet is sealed: {seal}", seal=_in_groups(match.seal))]


def proof_lines(match: MatchView) -> list[Text]:
    if match.seal is None or match.seal.proof is None:
        return []
    advice = _(
        "To check that the AI never moved a ship, run this. It gives the seal, {seal}",
        seal=_in_groups(match.seal),
    )
    return [advice, code_block(f"printf %s '{match.seal.proof}' | sha256sum")]


def _in_groups(seal: Seal) -> str:
    # As one word, the seal is wider than a phone.
    return " ".join(textwrap.wrap(seal.digest, 16))
