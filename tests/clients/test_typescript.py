import shutil
import subprocess
from pathlib import Path

from tests.spec import SPEC_FILE

HERE = Path(__file__).parent
TOOLS = HERE / "node_modules" / ".bin"


def run(tool, *arguments, folder):
    assert (TOOLS / tool).exists(), "Run `make test-tools`."
    result = subprocess.run([TOOLS / tool, *arguments], cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_generated_types_narrow_moves_and_events_by_their_type(tmp_path):
    shutil.copy(HERE / "narrowing.ts", tmp_path)

    run("openapi-typescript", SPEC_FILE, "--output", "rommi.ts", folder=tmp_path)
    run("tsc", "--strict", "--noEmit", "--lib", "es5", "narrowing.ts", folder=tmp_path)
