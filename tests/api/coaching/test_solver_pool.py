"""How searches are shared among callers, by order and count."""

import asyncio
import gc
import threading
from functools import partial

import pytest

from rouge_forty import solver
from rouge_forty.errors import Refusal
from rouge_forty.features.coaching import solver_pool
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.rules import deal
from rouge_forty.sharing import caller
from rouge_forty.solver.interrupt import Interrupted


class Callers:
    """Asks a pool of two slots for searches that each run until they are let go."""

    def __init__(self):
        self.pool, self.begun, self.let_go = SolverPool(2), [], threading.Semaphore(0)

    async def ask(self, who, search=None, is_short=True):
        def held():
            self.begun.append(who)
            assert self.let_go.acquire(timeout=300)

        await self.pool.has_solver("klondike")
        caller.set(who)
        asked = asyncio.create_task(self.pool.run("klondike", search or held, is_short=is_short))
        await asyncio.sleep(0)
        return asked


async def until(condition):
    async with asyncio.timeout(300):
        while not condition():
            await asyncio.sleep(0.005)


@pytest.fixture
def callers(compiled_solver, monkeypatch):
    monkeypatch.setattr(solver_pool, "WAITING_SECONDS", 300)
    return Callers()


def test_a_bystanders_hint_does_not_wait_for_a_greedy_caller(callers):
    async def scenario():
        greedy = [await callers.ask("greedy") for _ in range(24)]
        for _ in range(3):
            assert await (await callers.ask("bystander", lambda: "hint")) == "hint"
        await until(lambda: len(callers.begun) == 2)
        callers.let_go.release(24)
        outcomes = await asyncio.gather(*greedy, return_exceptions=True)
        assert [isinstance(each, Refusal) for each in outcomes] == [False] * 18 + [True] * 6

    asyncio.run(scenario())


def test_a_bystanders_long_search_is_next_though_the_line_was_full(callers):
    async def scenario():
        greedy = [await callers.ask("greedy") for _ in range(24)]
        bystander = await callers.ask("bystander", is_short=False)
        callers.let_go.release()
        await until(lambda: len(callers.begun) == 3)
        assert callers.begun == ["greedy", "greedy", "bystander"]
        callers.let_go.release(24)
        await bystander
        await asyncio.gather(*greedy, return_exceptions=True)
        assert callers.pool.searches == 0

    asyncio.run(scenario())


def test_a_waiting_search_whose_caller_has_left_never_begins(callers):
    async def scenario():
        running = [await callers.ask("first") for _ in range(2)]
        (await callers.ask("gone", is_short=False)).cancel()
        await until(lambda: callers.pool.searches == 2)
        callers.let_go.release(3)
        await asyncio.gather(*running)
        assert callers.begun == ["first", "first"]

    asyncio.run(scenario())


@pytest.mark.parametrize("variant", ["rouge-forty", "klondike"])
def test_a_running_search_whose_caller_has_left_stops(callers, variant, caplog):
    def search(solve):
        callers.begun.append("gone")
        callers.let_go.acquire(timeout=300)
        try:
            outcomes.append(solve())
        except Interrupted:
            outcomes.append("stopped")
            raise

    async def scenario():
        solve = partial(solver.solve, deal(variant, seed=1))
        asked = await callers.ask("gone", partial(search, solve))
        await until(lambda: callers.begun)
        asked.cancel()
        await asyncio.wait([asked])
        assert callers.pool.searches == 1
        callers.let_go.release()
        await until(lambda: callers.pool.searches == 0)

    outcomes = []
    asyncio.run(scenario())
    assert outcomes == ["stopped"]
    gc.collect()
    assert not caplog.records
