"""Every kind of caller against every operation in the spec.

An operation that is missing from `CALLS` fails the first test, so a route cannot be added without
saying who may call it. Each call is a valid one, about the guest's or this app's things.
"""

import pytest

from tests.support.calls import CALLS, OPERATIONS, World, answer

# `session`, `banned`, `erased` and `expired` are the guest too. `user` is a player of this app.
_TABLE = """
rule           none guest session other user app other_app operator banned erased expired
unchecked      ok   ok    ok      ok    ok   ok  ok        ok       ok     ok     ok
public_read    ok   ok    ok      ok    ok   ok  ok        ok       ok     401    401
public_write   ok   ok    ok      ok    ok   403 403       ok       403    401    401
own_read       401  ok    ok      ok    ok   403 403       401      ok     401    401
player_write   401  ok    ok      ok    ok   403 403       401      403    401    401
private_read   403  ok    ok      403   403  403 403       403      ok     401    401
move           401  ok    ok      403   403  403 403       403      403    401    401
own_game       401  ok    ok      403   403  403 403       401      403    401    401
profile        401  ok    403     ok    403  403 403       401      403    401    401
self_erasure   401  ok    403     ok    403  403 403       401      ok     401    401
spare_token    401  ok    403     404   403  403 403       401      403    401    401
session_token  401  ok    ok      404   403  403 403       401      403    401    401
contest_list   401  ok    ok      ok    ok   ok  ok        401      ok     401    401
contest_maker  401  ok    ok      ok    ok   ok  ok        401      403    401    401
guests_contest 401  ok    ok      403   403  403 403       401      403    401    401
apps_contest   401  403   403     403   403  ok  403       401      403    401    401
apps_entry     401  403   403     403   ok   403 403       401      403    401    401
apps_read      403  403   403     403   ok   ok  403       ok       403    401    401
apps_series    401  403   403     403   403  ok  403       403      403    401    401
any_app        401  403   403     403   403  ok  ok        403      403    401    401
this_app       401  403   403     403   403  ok  404       403      403    401    401
app_operator   401  403   403     403   403  ok  ok        ok       403    401    401
auditor        401  403   403     403   403  ok  404       ok       403    401    401
operator       401  403   403     403   403  403 403       ok       403    401    401
"""
(_, *CALLERS), *_ROWS = (line.split() for line in _TABLE.strip().splitlines())
RULES = {rule: dict(zip(CALLERS, answers, strict=True)) for rule, *answers in _ROWS}


def test_every_operation_has_its_callers_listed():
    assert {call.operation for call in CALLS} == OPERATIONS.keys()
    assert {call.rule for call in CALLS} == RULES.keys()


@pytest.mark.parametrize("call", CALLS, ids=lambda call: f"{call.operation}-{call.rule}")
def test_who_may_call(api, shared_database, call):
    world, answers = World(api, shared_database), {}
    for caller in CALLERS:
        answers[caller] = answer(world, call, caller)
        has_written = answers[caller] == "ok" and OPERATIONS[call.operation][0] != "GET"
        if has_written or caller == "erased":
            world = World(api, shared_database)
    assert answers == RULES[call.rule]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: f"{call.operation}-{call.rule}")
def test_the_spec_names_a_token_that_is_admitted(call):
    security = OPERATIONS[call.operation][2]["security"]
    if RULES[call.rule]["none"] == "ok":
        assert not security or {} in security
    elif security and {} not in security:
        named = {scheme for choice in security for scheme in choice}
        holders = {"token": "guest", "app": "app", "operator": "operator"}
        admitted = {scheme for scheme, who in holders.items() if RULES[call.rule][who] == "ok"}
        assert admitted
        assert admitted <= named
    else:
        assert {"token": []} in security


def test_the_spec_asks_for_no_token_to_get_one():
    assert [OPERATIONS[each][2]["security"] for each in ("create_player", "link_device")] == [
        [],
        [],
    ]
