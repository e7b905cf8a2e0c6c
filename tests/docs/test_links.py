"""Links lead somewhere, and every page of the manual can be reached."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from tests.support import manual
from tests.support.vectors import ROOT

# Inline links and images, reference definitions, and HTML attributes.
LINK = re.compile(r'\]\(([^)\s]+)|^\[[^\]]+\]: +(\S+)|(?:href|src)="([^"]+)"', re.MULTILINE)
BESIDE_THE_MANUAL = ["CHANGELOG.md", "*/README.md", "*/*/README.md", "service/*/web/README.md"]
PAGES = manual.PAGES + [
    page
    for pattern in BESIDE_THE_MANUAL
    for page in sorted(ROOT.glob(pattern))
    if not page.relative_to(ROOT).parts[0].startswith(".")
]


def relative_links(page):
    text = re.sub(r"`[^`\n]*`", "", manual.prose(manual.read(page)))
    for link in map("".join, LINK.findall(text)):
        parts = urlsplit(link)
        if not parts.scheme and not parts.netloc:
            target = page.parent / unquote(parts.path) if parts.path else page
            yield target.resolve(), unquote(parts.fragment)


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", manual.prose(manual.read(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_resolves(page):
    for target, fragment in relative_links(page):
        assert target.is_relative_to(ROOT)
        assert target.exists()
        if fragment and target.suffix == ".md":
            assert fragment in anchors(target)


def test_every_page_is_at_most_two_links_from_the_readme():
    near = {target for target, _ in relative_links(manual.README)} & set(manual.PAGES)
    next_to_those = {target for page in near for target, _ in relative_links(page)}
    assert set(manual.PAGES) - near - next_to_those <= {manual.README}


def test_the_code_names_no_page_that_is_gone():
    patterns = ("*.py", "*.js", "*.ts", "*.json", "*.html")
    for folder in ("service", "clients", "examples", "benchmarks", "openapi", "tests"):
        for file in (file for each in patterns for file in (ROOT / folder).rglob(each)):
            if not {"node_modules", ".venv"} & set(file.relative_to(ROOT).parts):
                for page in re.findall(r"(?<![\w/])docs/([\w-]+\.md)", manual.read(file)):
                    assert (manual.DOCS / page).exists(), file
