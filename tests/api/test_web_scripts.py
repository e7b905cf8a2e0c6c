"""Joined modules do what a JavaScript engine makes of the separate ones."""

import shutil
import subprocess

import pytest

from rouge_forty.api.web_scripts import FIRST, LATER, join_modules

MODULES = {
    "main.js": """\
/** @import { Nothing } from "./types.js" */
import {
  count,
  next as bump,
} from "./a/index.js";
import { letters } from "./a/two-words.js";
// import { gone } from "./gone.js";
console.log("main", bump(), count.now, [...letters()], "http://example.org/*");
import("./lazy.js").then(async ({ Late }) => console.log(await new Late().say(), count.now));
""",
    "a/index.js": 'export { count, increment as next } from "./count.js";\nconsole.log("index");\n',
    "a/count.js": """\
export const count = { now: 0 };
const increment = () => ++count.now;
export { increment };
console.log("count");
""",
    "a/two-words.js": "const count = 'xy';\nexport function* letters() {\n  yield* count;\n}\n",
    "lazy.js": """\
console.log("only later");
export class Late {
  say = async () => (await import("./a/count.js")).increment();
}
""",
}


def run(folder, files, entry):
    for path, text in (files | {"package.json": '{"type": "module"}'}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return subprocess.check_output(["node", folder / entry], text=True, timeout=60)


@pytest.mark.skipif(not shutil.which("node"), reason="install Node to run the joined modules")
def test_they_run_in_the_same_order_and_share_their_state(tmp_path):
    scripts = join_modules("main.js", MODULES.__getitem__)
    printed = run(tmp_path / "joined", scripts, FIRST)
    assert printed == run(tmp_path / "apart", MODULES, "main.js")
    assert printed.endswith("only later\n2 2\n")
    assert ["only later" in scripts[name] for name in (FIRST, LATER)] == [False, True]


@pytest.mark.parametrize(
    "line",
    [
        "export let changing = 0;",
        "export default 1;",
        'import * as all from "./other.js";',
        'import { a } from "a-package";',
        'import { a } from "./main.js";',
        "const here = import.meta.url;",
        "const screen = import(name);",
    ],
)
def test_what_would_not_run_the_same_is_refused(line):
    with pytest.raises(SyntaxError, match=r"main\.js"):
        join_modules("main.js", lambda _: line)
