import json

import pytest

from rouge_forty import solver
from rouge_forty.proportions import wilson_interval
from rouge_forty.rules import deal
from rouge_forty.solver.playout import follow_hints
from tests.support.servers import run_command


@pytest.mark.parametrize(
    ("options", "variant"), [((), "rouge-forty"), (("--variant", "klondike"), "klondike")]
)
def test_solve_prints_a_record_that_verifies_as_won(options, variant):
    solved = run_command("solve", "--seed", 42, *options)
    assert (solved.returncode, solved.stderr) == (0, "")
    assert json.loads(solved.stdout)["moves"] == solver.solve(deal(variant, seed=42)).moves
    verified = run_command("verify", "-", input=solved.stdout)
    assert verified.stdout.splitlines()[:2] == [f"variant: {variant}", "status: won"]


def test_solve_prints_no_record_without_a_win():
    outcome = run_command("solve", "--seed", 42, "--budget", 1)
    assert (outcome.returncode, outcome.stdout) == (1, "")
    assert outcome.stderr.startswith("unknown: ")
    assert "--budget" in outcome.stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("solve", "--seed", ""), "seed"),
        (("solve", "--seed", 1, "--variant", "spider"), "spider"),
        (("survey", "--variant", "spider"), "spider"),
    ],
)
def test_a_bad_option_gets_one_line(arguments, complaint):
    outcome = run_command(*arguments)
    [line] = outcome.stderr.splitlines()
    assert (outcome.returncode, outcome.stdout) == (2, "")
    assert complaint in line


def test_survey_reports_each_rate_with_its_interval():
    variant, budget = "klondike-draw-3", 50_000
    openings = [deal(variant, seed=seed) for seed in range(3, 6)]
    verdicts = [solver.solve(opening, budget).verdict for opening in openings]
    counts = {
        "won by the solver": verdicts.count("winnable"),
        "proved unwinnable": verdicts.count("unwinnable"),
        "won by hints": sum(follow_hints(opening).is_won for opening in openings),
    }
    outcome = run_command(
        "survey", "--variant", variant, "--deals", 3, "--first-seed", 3, "--budget", budget
    )
    assert outcome.returncode == 0
    assert "Playing" in outcome.stderr
    assert outcome.stdout.splitlines() == [
        f"{variant}, seeds 3 to 5, with 95% intervals",
        *(
            "{}: {} of 3, {:.1%} ({:.1%} to {:.1%})".format(
                label, count, count / 3, *wilson_interval(count, 3)
            )
            for label, count in counts.items()
        ),
    ]
