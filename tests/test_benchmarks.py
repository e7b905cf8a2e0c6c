"""The benchmarks still run. Their figures are not judged here."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.vectors import ROOT


@pytest.mark.release
def test_the_smallest_run_reports_its_ratios():
    if not shutil.which("wrk"):
        pytest.skip("install wrk to run the benchmarks")
    options = "moves boards series --only sqlite --rounds 1 --seconds 1 --scale 0.001"
    printed = subprocess.check_output(
        [sys.executable, "-m", "benchmarks", *options.split()], cwd=ROOT, text=True, timeout=600
    )
    assert re.search(r"rouge-forty +[1-9][\d,]*/s .* 0 refused", printed)
    for row in ("rate against textbook", "rate against no database", "ranked, around", "a summary"):
        assert re.search(rf"{row} .*\d\.\d\dx", printed)
