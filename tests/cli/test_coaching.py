import json

import pytest

from benchmarks.solver_yardsticks import greedy_game
from rouge_forty import solver
from rouge_forty.cli.review_text import review_text
from rouge_forty.proportions import wilson_interval
from rouge_forty.rules import deal
from rouge_forty.solver.mistakes import Mistake
from rouge_forty.solver.playout import follow_hints
from rouge_forty.solver.reviews import Chance, Review
from tests.support.histories import replay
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
        (("solve", "--seed", 1, "--variant", "snap"), "snap"),
        (("survey", "--variant", "snap"), "snap"),
        (("review", "missing.json"), "cannot read"),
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


def test_review_tells_in_words_what_the_solver_found():
    opening = deal("klondike", seed=10)
    moves = [*greedy_game(opening), "resign"]
    review = solver.review(opening, moves)
    record = json.dumps({"variant": "klondike", "seed": "10", "moves": moves})
    outcome = run_command("review", "-", input=record)
    assert (outcome.returncode, outcome.stderr) == (0, "")
    assert outcome.stdout.isascii()
    assert max(map(len, outcome.stdout.splitlines())) <= 80
    told = " ".join(outcome.stdout.split())
    assert told.startswith(f"Klondike, resigned after {len(moves) - 1} moves")
    assert f"could still be won until move {review.last_winnable + 1}: " in told
    assert f"After move {review.first_unwinnable}, no win was possible." in told
    assert told.count("Better: ") == len(review.mistakes) > 0


def test_a_review_counts_moves_as_the_table_does_and_opens_with_the_loss():
    history = replay(deal(seed=42), ["deal", "undo", "t8-t5", "deal", "resign"])
    mistake = Mistake(3, ["deal"], ["t6-a1"], 0.31)
    chances = [Chance(0, 0.5), Chance(3, 0.5), Chance(4, 0.6)]
    text = review_text(Review(5, 2, ["t8-t5", "t6-a1"], 4, chances, [mistake]), history)
    header, verdict, chart, *_ = (" ".join(each.split()) for each in text.split("\n\n"))
    assert "resigned after 3 moves" in header
    assert "until move 3: deal. The solver's win goes instead: A" in verdict
    assert "After move 3, no win was possible." in verdict
    assert f"+{'-' * 45}X{'-' * 14} opening X is the losing move move 3" in chart
    assert "At move 3, you gave up 31 points of chance, but luck made up for it." in text


def test_review_names_the_illegal_move_of_a_record():
    outcome = run_command("review", "-", input='{"seed": "42", "moves": ["deal", "t1-t1"]}')
    assert (outcome.returncode, outcome.stdout) == (2, "")
    assert "move 2: t1 cannot move onto itself" in outcome.stderr


@pytest.mark.parametrize(
    ("won", "line", "lost", "words"),
    [
        (None, [], 0, "This deal could not be won"),
        (None, [], None, "The solver finds no win for this deal"),
        (0, ["deal"], None, "until move 1: TH to Tableau 5. The solver's win goes instead: deal."),
        (0, ["deal"], None, "has not proved"),
        (1, ["deal"], None, "can still be won from its last position"),
    ],
)
def test_each_kind_of_turning_point_has_its_words(won, line, lost, words):
    review = Review(1, won, line, lost, [Chance(0, 1), Chance(1, 0.4)], [])
    text = review_text(review, replay(deal(seed=42), ["t8-t5"]))
    assert words in " ".join(text.split())
    assert f" 100% |{'#' * 30}\n" in text
    assert f"  40% |{'#' * 60}\n" in text
