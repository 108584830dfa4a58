import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EVALUATE = """
import { readFileSync } from "node:fs";
import { evaluate } from "./dist/index.js";
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((scene) => evaluate(scene))));
"""


@pytest.fixture
def root() -> Path:
    return ROOT


@pytest.fixture
def evaluate():
    """The reports of some scenes, from the WebAssembly that the browser runs."""

    def reports(*scenes):
        command = ["node", "--input-type=module", "--eval", EVALUATE]
        done = subprocess.run(command, input=json.dumps(scenes), cwd=ROOT, capture_output=True, text=True, check=True)
        return json.loads(done.stdout)

    return reports
