"""The example of a variant from outside, for tests that put it into `VARIANTS` themselves."""

import runpy
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "examples" / "knock-rummy"
KnockRummy = runpy.run_path(FOLDER / "knock_rummy.py", run_name=__name__)["KnockRummy"]
