"""What to expect of a command."""

from contextlib import nullcontext

from tests.support.servers import run_command


def no_progress(*_):
    return nullcontext(lambda _: None)


def succeeds(*arguments, **options):
    outcome = run_command(*arguments, **options)
    assert outcome.returncode == 0, outcome.stdout + outcome.stderr
    return outcome


def complaint(outcome):
    """The one line with which a command gave up."""
    assert outcome.returncode != 0
    [line] = (outcome.stdout + outcome.stderr).splitlines()
    return line
