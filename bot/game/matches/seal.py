"""The AI's promise not to move a ship."""

from hashlib import sha256
from typing import NamedTuple

from bot.game.fleet import Fleet


class Seal(NamedTuple):
    """The `digest` that was shown at the start and, once the match is over, its `proof`."""

    digest: str
    proof: str | None

    @property
    def holds(self) -> bool:
        return self.proof is not None and digest_of(self.proof) == self.digest


def proof_of(fleet: Fleet, salt: str) -> str:
    """The salt stops anyone from hashing fleets until one matches."""
    ships = zip(fleet.rules.ships, fleet.placements, strict=True)
    return "".join(f"{ship.name}: {placement}; " for ship, placement in ships) + f"salt {salt}"


def digest_of(proof: str) -> str:
    return sha256(proof.encode()).hexdigest()
