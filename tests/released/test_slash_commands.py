"""A command may gain options and choices, but what worked in the release still does."""

import pytest

from tests.released.record import D34AB9D, RELEASES
from tests.released.upgraded import answer


def by_name(entries):
    return {entry["name"]: entry for entry in entries}


def choice_values(option):
    return {choice["value"] for choice in option.get("choices", ())}


@pytest.mark.parametrize("release", RELEASES, ids=str)
async def test_the_released_commands_are_among_todays(world, release):
    registered = by_name(world.env.backend.commands[None].values())
    for released in release.facts["commands"]:
        today = registered[released["name"]]
        assert today["default_member_permissions"] == released["default_member_permissions"]
        for reach in ("contexts", "integration_types"):
            assert set(released[reach]) <= set(today[reach]), released["name"]

        old_options, options = (
            by_name(released.get("options", ())),
            by_name(today.get("options", ())),
        )
        for name, old in old_options.items():
            assert options[name]["type"] == old["type"], name
            assert choice_values(old) <= choice_values(options[name]), name
            assert options[name].get("autocomplete") or not old.get("autocomplete"), name
        for name, option in options.items():
            assert not option["required"] or old_options.get(name, {}).get("required"), name


@pytest.mark.parametrize("name", by_name(D34AB9D.facts["commands"]))
async def test_each_shows_its_screen_on_the_released_database(upgraded, name):
    # Alice is on turn against the AI here, and her rated match closes the assistant to her.
    asker = {"settings": "admin", "solo": "admin", "challenge": "admin", "assistant": "carol"}
    options = {"cell": "J10"} if name == "fire" else {}
    member = upgraded.members[asker.get(name, "alice")]
    shown = await upgraded.world.slash(member, name, **options)
    assert answer(shown).components
