"""A match's record as rows of `matches` and `players`, and back."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from bot.game.matches.display import Display
from bot.game.matches.match import Match
from bot.game.matches.match_id import MatchId
from bot.game.matches.record import AiSecrets, Clock, MatchRecord, Seat
from bot.game.matches.stages import Conclusion, Ending, Occasion, Origin, Stage
from bot.game.matches.terms import DEFAULT_PACE, Hints, Pace, Terms, Unrated
from bot.game.occupants import Ai, Forgotten, Member, Occupant, Vacant
from bot.game.rules import DEFAULT_RULES, RULE_SETS, RuleSet
from bot.storage.codec import CELLS, decode_fleet, decode_shots, encode_fleet

Columns = Mapping[str, Any]

OCCUPANTS = {Member: "member", Ai: "ai", Vacant: "vacant", Forgotten: "forgotten"}
# These fields have columns of the same name.
_DISPLAY = tuple(Display.__dataclass_fields__)
_ENCODED = ("number", "occupant", "fleet", "bank", "ahead", "hints_ahead")
_SEAT = tuple(name for name in Seat.__dataclass_fields__ if name not in _ENCODED)
_MILLISECOND = timedelta(milliseconds=1)


def match_row(match: MatchRecord) -> dict[str, Any]:
    clock, end, secrets = match.clock, match.conclusion, match.ai_secrets
    return {
        "token": match.id.token,
        "guild_id": match.guild_id,
        "created_at": match.created_at,
        "origin": match.origin.value,
        "rules": match.terms.rules.name,
        "pace": match.terms.pace.value,
        "hints": match.terms.hints.value,
        "by_claim": match.terms.by_claim,
        "first_seat": match.first_seat,
        "stage": match.stage.value,
        "rematch_of": match.rematch_of,
        "unrated": match.unrated and match.unrated.value,
        "level": match.ai and match.ai.level,
        "ai_seed": secrets and secrets.seed,
        "salt": secrets and secrets.salt,
        "seal": secrets and secrets.digest,
        "clock_started_at": clock and clock.started_at,
        "deadline": clock and clock.deadline,
        "remind_at": clock and clock.remind_at,
        "occasion": clock and clock.occasion and clock.occasion.value,
        "ending": end and end.ending.value,
        "ended_by": end and end.by,
        "winner": end and end.winner,
        "ended_at": end and end.at,
        **{
            f"bank_{s.number}": None if s.bank is None else s.bank // _MILLISECOND
            for s in match.seats
        },
    } | {name: getattr(match.display, name) for name in _DISPLAY}


def playing_in(match: MatchRecord) -> int | None:
    return None if match.stage is Stage.OVER else match.display.channel_id


def seat_row(match: MatchRecord, seat: Seat) -> dict[str, Any]:
    user_id = match.members.get(seat.number)
    return {
        "occupant": OCCUPANTS[type(seat.occupant)],
        "user_id": user_id,
        # Its index finds a member's unfinished matches, however many they have finished.
        "playing_in": playing_in(match) if user_id else None,
        "fleet": seat.fleet and encode_fleet(seat.fleet),
        "ahead": " ".join(map(str, seat.ahead)) or None,
        "hints_ahead": " ".join(map(str, seat.hints_ahead)) or None,
    } | {name: getattr(seat, name) for name in _SEAT}


def occupant_from(kind: str, user_id: int, level: str, name: str | None = None) -> Occupant:
    occupants: tuple[Occupant, ...] = (Member(user_id, name), Ai(level), Vacant(), Forgotten())
    return {OCCUPANTS[type(occupant)]: occupant for occupant in occupants}[kind]


def record_from(rows: Sequence[Columns]) -> MatchRecord:
    """Each row holds the match, one seat, that seat's `name`, and as `fired` its shots."""
    row = rows[0]
    terms = Terms(RULE_SETS[row["rules"]], Pace(row["pace"]), Hints(row["hints"]), row["by_claim"])
    zero, one = (_seat_from(each, terms.rules) for each in rows)
    game = clock = conclusion = None
    if zero.ready and one.ready and zero.fleet and one.fleet:
        fired = sorted(
            (number, each["seat"], cell)
            for each in rows
            for number, cell in decode_shots(each["fired"])
        )
        game = Match.of((zero.fleet, one.fleet), row["first_seat"], (shot[1:] for shot in fired))
    if row["deadline"]:
        occasion = Occasion(row["occasion"]) if row["remind_at"] else None
        clock = Clock(row["clock_started_at"], row["deadline"], row["remind_at"], occasion)
    if row["ending"]:
        ending = Ending(row["ending"])
        conclusion = Conclusion(ending, row["ended_by"], row["winner"], row["ended_at"])
    return MatchRecord(
        id=MatchId(row["id"], row["token"]),
        guild_id=row["guild_id"],
        created_at=row["created_at"],
        origin=Origin(row["origin"]),
        terms=terms,
        first_seat=row["first_seat"],
        seats=(zero, one),
        display=Display(*(row[name] for name in _DISPLAY)),
        stage=Stage(row["stage"]),
        rematch_of=row["rematch_of"],
        unrated=Unrated(row["unrated"]) if row["unrated"] else None,
        ai_secrets=AiSecrets(row["ai_seed"], row["salt"], row["seal"]) if row["level"] else None,
        game=game,
        clock=clock,
        conclusion=conclusion,
    )


def salvaged(row: Columns) -> Columns:
    """Only who played and where: enough to end a match that cannot be read."""
    is_written_off = row["ending"] == Ending.UNREADABLE
    return {
        **row,
        "origin": row["origin"] if row["origin"] in list(Origin) else Origin.CHALLENGE,
        "rules": DEFAULT_RULES.name,
        "pace": DEFAULT_PACE,
        "hints": Hints.NONE,
        "stage": Stage.OVER if is_written_off else Stage.FIRING,
        "ending": Ending.UNREADABLE if is_written_off else None,
        "unrated": None,
        "remind_at": None,
        "fleet": None,
        "ahead": None,
        "hints_ahead": None,
    }


def _seat_from(row: Columns, rules: RuleSet) -> Seat:
    bank = row[f"bank_{row['seat']}"]
    return Seat(
        row["seat"],
        occupant_from(row["occupant"], row["user_id"], row["level"], row["name"]),
        decode_fleet(row["fleet"], rules) if row["fleet"] else None,
        bank=None if bank is None else bank * _MILLISECOND,
        ahead=tuple(CELLS[name] for name in (row["ahead"] or "").split()),
        hints_ahead=tuple(map(int, (row["hints_ahead"] or "").split())),
        **{name: row[name] for name in _SEAT},
    )
