"""Each method's main job on a tiny archive, with the network closed: `python -m tests.main_jobs FOLDER`.

It needs no pytest, so that `.ci/install` can run it on an installed copy.
"""

import os
import re
import shlex
import sys
from pathlib import Path

from tests.network import closed_network

ENCODERS = ["facebook/dinov2-small", "sentence-transformers/all-MiniLM-L6-v2"]
QUICK = "--set image.size=56 --set replicates=20"
#: Each command, and a file that it must write.
JOBS = {
    "data demo_chest chest --size 40": "chest/archive.csv",
    "data demo_lesions lesions --size 30": "lesions/archive.csv",
    "schema new chest.yaml --like chest_xray": "chest.yaml",
    "induce chest/archive.csv": "runs/induce/template.html",
    "structure chest/archive.csv --schema runs/induce/schema.yaml": "runs/structure/findings.csv",
    f"train radprism chest/archive.csv --schema chest.yaml --baseline none {QUICK}": "runs/train/model/model.json",
    "predict runs/train chest/images/E0001.png --explain": "runs/predict/explanations.jsonl",
    "search runs/train effusion --out runs/found": "runs/found/matches.csv",
    f"train medcbr lesions/archive.csv --schema breast_ultrasound --baseline none --out runs/lesions {QUICK}": (
        "runs/lesions/model/model.json"
    ),
    "predict runs/lesions lesions/archive.csv --explain --out runs/told": "runs/told/explanations.jsonl",
    "run astar-demo --data chest --set replicates=20": "runs/astar-demo/metrics.json",
}
#: What would have a browser fetch something from another host.
REMOTE = re.compile(
    r"""(?:\b(?:src|srcset|href|action|poster)\s*=|url\(|@import|fetch\(|import\(|\bfrom)\s*["'`]?(?:https?:)?//""",
    re.IGNORECASE,
)


def run_jobs():
    from conceptkit.cli.main import main

    for command, written in JOBS.items():
        print("conceptkit", command, flush=True)
        try:
            main(shlex.split(command))
        except SystemExit as stop:
            assert not stop.code, f"exit status {stop.code}"
        assert Path(written).stat().st_size


def check_pages():
    from importlib.resources import files

    written, shipped = (
        list(Path("runs").rglob("*.html")),
        list(files("conceptkit.review").glob("static/**/*.*")),
    )
    assert written and shipped
    for page in written + shipped:
        assert not REMOTE.search(page.read_text(encoding="utf-8")), f"{page} refers to another host"


if __name__ == "__main__":
    from conceptkit.core.encoders.hub import Pretrained

    os.chdir(sys.argv[1])
    os.environ["CONCEPTKIT_CACHE"] = str(Path("cache").resolve())
    for name in ENCODERS:
        Pretrained.fetch(name)
    with closed_network():
        run_jobs()
    check_pages()
