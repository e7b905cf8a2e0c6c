"""Conditions that are written differently for each database."""

import pytest
from sqlalchemy import select

from rouge_forty.features.players.profiles import new_guest
from rouge_forty.store.engine.planning import is_among
from rouge_forty.store.tables.players import players

NAMES = ["Ann", 'a "b", c', "{d}\\", "Zoë 🂡", "7", "null"]


@pytest.mark.parametrize("wanted", [set(), {"Ann"}, set(NAMES[1:]), {"a", "7.0", "d"}])
def test_is_among_finds_exactly_the_texts_given(on_database, wanted):
    query = select(players.c.name).where(is_among(players.c.name, "names"))

    async def scenario(database):
        for name in NAMES:
            await database.write(new_guest(name=name).add_to)
        return await database.read(lambda each: set(each.scalars(query, {"names": wanted})))

    assert on_database(scenario) == wanted & set(NAMES)
