"""Comparing a sample in the manual with the real output, of which it may leave parts out."""

import re

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z")


def fits_text(sample_lines, real_lines):
    """Compare lines. `…` stands for any text in a line, or by itself for any number of lines."""
    pattern = "".join(
        r"(?:.*\n)*" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + r"\n"
        for line in sample_lines
    )
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in real_lines)) is not None


def fits_json(sample, real):
    """Compare values. A sample may omit fields and the ends of lists, and any time fits a time."""
    match sample, real:
        case dict(), dict():
            return all(name in real and fits_json(sample[name], real[name]) for name in sample)
        case [_, *_], list():
            return len(sample) <= len(real) and all(map(fits_json, sample, real))
        case str(), str() if _TIME.fullmatch(sample):
            return _TIME.fullmatch(real) is not None
        case str(), str():
            return fits_text([sample], [real])
    return sample == real and isinstance(sample, bool) == isinstance(real, bool)
