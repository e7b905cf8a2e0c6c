"""Shares and turns, by counts and order."""

import asyncio
from concurrent.futures import Future

import pytest

from rouge_forty import sharing
from rouge_forty.errors import Refusal
from rouge_forty.sharing import FairPool, Quota


@pytest.mark.parametrize(
    ("capacity", "share"), [(1, 1), (3, 3), (4, 3), (5, 4), (7, 6), (8, 6), (2000, 1500)]
)
def test_a_caller_may_take_three_quarters_and_others_the_rest(capacity, share):
    quota = Quota(capacity, "full")
    quota.take("greedy", share)
    with pytest.raises(Refusal) as refused:
        quota.take("greedy")
    assert (refused.value.code, refused.value.retry_after) == ("unavailable", 1)
    quota.take("other", capacity - share)
    assert not quota.has_room("third")
    quota.give_back("greedy")
    assert quota.has_room("third")


class Crowd:
    """Callers who each hold a slot of a pool until they are let go."""

    def __init__(self, slots, max_waiting=100, wait_seconds=600):
        self.pool = FairPool(slots, max_waiting, wait_seconds, "busy")
        self.admitted, self.refused, self.tasks, self._let_go = [], [], {}, {}

    async def ask(self, *names):
        """A name is its caller's letter, then a number."""
        for name in names:
            self._let_go[name] = asyncio.Event()
            self.tasks[name] = asyncio.create_task(self._hold(name))
        await settle()

    async def let_go(self, *names):
        for name in names:
            self._let_go[name].set()
            await settle()

    async def _hold(self, name):
        sharing.caller.set(name[0])
        try:
            async with self.pool.slot():
                self.admitted.append(name)
                await self._let_go[name].wait()
        except Refusal:
            self.refused.append(name)


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


def on_a_loop(test):
    return lambda: asyncio.run(test())


@on_a_loop
async def test_a_slot_is_kept_for_others():
    crowd = Crowd(4)
    await crowd.ask("g1", "g2", "g3", "g4", "g5", "b1")
    assert crowd.admitted == ["g1", "g2", "g3", "b1"]
    await crowd.let_go("b1")
    assert (crowd.pool.in_use, crowd.pool.waiting) == (3, 2)


@on_a_loop
async def test_callers_take_turns():
    crowd = Crowd(1)
    await crowd.ask("g1", "g2", "g3", "g4", "a1", "a2", "b1")
    for _ in range(6):
        await crowd.let_go(crowd.admitted[-1])
    assert crowd.admitted == ["g1", "g2", "a1", "b1", "g3", "a2", "g4"]


@on_a_loop
async def test_a_free_slot_goes_to_the_caller_who_holds_the_fewest():
    crowd = Crowd(2)
    await crowd.ask("g1", "g2", "g3", "b1")
    await crowd.let_go("g1")
    assert crowd.admitted == ["g1", "g2", "b1"]


@on_a_loop
async def test_the_longest_line_loses_its_newest_member():
    crowd = Crowd(1, max_waiting=3)
    await crowd.ask("g1", "g2", "g3", "g4", "g5", "b1")
    assert (crowd.refused, crowd.pool.waiting) == (["g5", "g4"], 3)


@on_a_loop
async def test_a_wait_runs_out():
    crowd = Crowd(1, wait_seconds=0.01)
    await crowd.ask("a1", "b1")
    await crowd.tasks["b1"]
    assert (crowd.refused, crowd.pool.waiting) == (["b1"], 0)


@pytest.mark.parametrize("turns_after_release", range(4))
def test_a_caller_who_leaves_takes_no_slot_with_them(turns_after_release):
    async def scenario():
        crowd = Crowd(1)
        await crowd.ask("a1", "b1", "c1")
        crowd._let_go["a1"].set()
        for _ in range(turns_after_release):
            await asyncio.sleep(0)
        crowd.tasks["b1"].cancel()
        await settle()
        assert (crowd.admitted[-1], crowd.pool.in_use, crowd.pool.waiting) == ("c1", 1, 0)

    asyncio.run(scenario())


@on_a_loop
async def test_work_on_a_thread_keeps_its_slot_after_its_caller_leaves():
    pool, work = FairPool(1, 1, 600, "busy"), Future()
    running = asyncio.create_task(pool.run(lambda: work))
    await settle()
    running.cancel()
    await settle()
    assert pool.in_use == 1
    work.set_exception(ValueError())
    await settle()
    assert pool.in_use == 0
