"""A site's colors and font on the table."""

from rouge_forty.api.web import SOURCES

LIGHT = {"felt": "#f4f1ea", "accent": "#ffd400", "cardBack": "navy", "font": "Georgia"}
DARK = {"felt": "oklch(0.2 0.02 260)", "accent": "#1a237e", "text": "#e8e8f0"}
THEMES = [LIGHT, DARK, {"felt": "white"}, {"felt": "#777"}, {"accent": "black"}, {}]
# Each text color, on the ground that it is used on.
PAIRS = [
    ("chalk", "felt"),
    ("chalk", "night"),
    ("faint-chalk", "night"),
    ("gold-ink", "night"),
    ("on-gold", "gold"),
    ("ink", "paper"),
    ("ink", "ivory"),
    ("ink", "field"),
    ("faint-ink", "paper"),
    ("rouge-ink", "paper"),
    ("on-rouge", "rouge"),
]
_COLOR = """(name) => {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${name})`;
    const levels = getComputedStyle(probe).color.match(/[\\d.]+/g).map(Number);
    probe.remove();
    return levels;
}"""


def set_theme(page, theme):
    source = (SOURCES / "ui/theme.js").read_text("utf-8").replace("export ", "")
    page.evaluate(f"(theme) => {{ {source}; setTheme(theme); }}", theme)


def contrast(page, *names):
    def luminance(name):
        levels = [level / 255 for level in page.evaluate(_COLOR, name)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, names))
    return lighter / darker


def test_every_theme_can_be_read_and_keeps_the_colors_that_it_names(visitor):
    visitor.sit_down(seed="42")
    page = visitor.page
    for theme in THEMES:
        set_theme(page, theme)
        assert [pair for pair in PAIRS if contrast(page, *pair) < 4.5] == [], theme
        assert contrast(page, "halo", "felt") >= 3, theme
    set_theme(page, LIGHT)
    named = [page.evaluate(_COLOR, name) for name in ("felt", "gold", "card-back")]
    assert named == [[244, 241, 234], [255, 212, 0], [0, 0, 128]]
    assert page.evaluate("getComputedStyle(document.body).fontFamily").startswith("Georgia")


def test_what_is_no_color_or_font_is_left_out(visitor):
    visitor.sit_down(seed="42")
    for value in ["url(/picture)", "var(--none, url(/picture))", "red; background: url(/p)", ""]:
        set_theme(
            visitor.page, dict.fromkeys(["felt", "accent", "text", "cardBack", "font"], value)
        )
        assert visitor.page.evaluate("document.documentElement.style.length") == 0, value
