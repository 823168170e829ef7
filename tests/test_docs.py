"""The manual's examples run and its links lead somewhere. `tests/manual.py` says how to mark a block."""

import json
import re
import shutil
import subprocess
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pydicom import Dataset
from pydicom.uid import SecondaryCaptureImageStorage, generate_uid
from typer.main import get_command

import conceptkit as ck
from conceptkit.cli.main import build_app
from conceptkit.core.settings import parse_yaml
from conceptkit.evaluation import registry
from conceptkit.study import job
from tests.manual import PAGES, ROOT, anchors, blocks, commands, links

each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: "/".join(page.relative_to(ROOT).parts[1:]) or page.name
)
SHELL = ("sh", "bash")


def conceptkit_calls(words):
    """The arguments that a command line gives conceptkit: directly, through a launcher, or through make."""
    if words[0] == "make":
        dry = subprocess.run(
            ["make", "--dry-run", *words[1:]], cwd=ROOT, capture_output=True, text=True, check=True
        )
        return [line.words[1:] for line in commands(dry.stdout) if line.words[0].endswith("/conceptkit")]
    if "conceptkit" not in words:
        return []
    return [
        list(
            takewhile(
                lambda word: word not in ("&", "&&", "|", ">", ";"), words[words.index("conceptkit") + 1 :]
            )
        )
    ]


def parse(arguments):
    """Raises unless the real command line takes these arguments. Nothing is run."""
    if "--help" not in arguments:
        get_command(build_app()).commands[arguments[0]].make_context(arguments[0], arguments[1:])


@each_page
def test_every_example_is_well_formed(page):
    for block in blocks(page):
        print(block.place)
        if block.language == "python":
            compile(block.text, block.place, "exec")
        elif block.language == "yaml":
            parse_yaml(block.text, block.place)
        elif block.language in SHELL or block.text.startswith(("conceptkit ", "make ")):
            for command in commands(block.text):
                for arguments in conceptkit_calls(command.words):
                    parse(arguments)


@pytest.mark.parametrize(
    "line", ["srun conceptkit train radprism a.csv --shema b", "conceptkit structure a.csv"]
)
def test_a_wrong_example_would_be_noticed(line):
    [arguments] = conceptkit_calls(line.split())
    with pytest.raises(Exception, match=r"No such option|Missing"):
        parse(arguments)


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in map(urlsplit, links(page)):
        if not link.scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists(), link.geturl()
            assert not link.fragment or unquote(link.fragment) in anchors(target), link.geturl()


def test_the_readme_lists_every_page_and_the_python_page_every_name():
    indexes = [PAGES[0], ROOT / "docs" / "results.md"]
    assert set(PAGES[1:]) <= {index.parent / link for index in indexes for link in links(index)}
    text = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert set(re.findall(r"\bck\.(\w+)", text)) == set(ck.__all__)


@pytest.fixture(scope="module")
def user_files(tmp_path_factory):
    """What the examples take a reader to have."""
    home = tmp_path_factory.mktemp("manual") / "home"
    archive = pd.read_csv(ck.write_demo(home, size=40))
    for name in ("reports.csv", "other_reports.csv", "other_site.csv"):
        archive.assign(scanner=archive["site"]).to_csv(home / name, index=False)
    labels = archive[["id", "patient", "heart", "pleural_effusion"]]
    labels.to_csv(home / "labels.csv", index=False)
    archive[["id", "patient", "image"]].assign(Cardiomegaly=archive["heart"]).to_csv(
        home / "chexpert.csv", index=False
    )
    for seed, name in enumerate(("ours.csv", "theirs.csv")):
        rows = labels.drop(columns="patient").melt("id", var_name="concept").drop(columns="value")
        rows.assign(probability=np.random.default_rng(seed).random(len(rows))).to_csv(
            home / name, index=False
        )

    (home / "new_images").mkdir()
    first = shutil.copy(home / archive["image"][0], home / "new_images")
    dicom = Dataset()
    dicom.SOPClassUID, dicom.SOPInstanceUID = SecondaryCaptureImageStorage, generate_uid()
    dicom.set_pixel_data(np.asarray(Image.open(first).convert("L")), "MONOCHROME2", 8)
    dicom.save_as(home / "a.dcm", enforce_file_format=True)

    lesions = pd.read_csv(ck.write_demo(home / "lesions", "demo_lesions", size=30))
    lesions[["image", "mask"]] = "lesions/" + lesions[["image", "mask"]]
    lesions.to_csv(home / "lesions.csv", index=False)
    lesions[["image", "mask"]].head(2).assign(id=["case7", "case8"]).to_csv(home / "new.csv", index=False)
    return home


def run_shell(text, place, cli):
    for words, expected in commands(text):
        # What make does takes minutes, and the review app serves until it is stopped. Both have their own tests.
        if words[0] == "make" or words[:2] == ["conceptkit", "review"]:
            continue
        assert words[0] == "conceptkit", f"{place}: cannot run {words[0]}. Mark it <!-- not run: REASON -->."
        status, printed = cli(*words[1:])
        assert status == expected, f"{place}: {' '.join(words)}\n{printed}"


def check_tutorial():
    lines = Path("runs/explained/explanations.jsonl").read_text().splitlines()
    told = {case["id"]: case for case in map(json.loads, lines)}
    assert [reading["concept"] for reading in told["bleeding"]["readings"]] == ["haemorrhage"]
    assert re.fullmatch(r"Haemorrhage \(.*%\)\. No exudate\. No pale disc\.", told["bleeding"]["narrative"])
    assert told["healthy"]["readings"] == []
    assert not any(case["faults"] for case in told.values())
    named = re.findall(r"\| `(runs/\S+)`", (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8"))
    assert all(Path(file).is_file() for file in named)


@pytest.mark.slow
@each_page
def test_the_examples_run_in_order(page, user_files, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(shutil.copytree(user_files, tmp_path / "home"))
    registry.metrics_for([])  # Registers the built-in metrics, so that only the page's own are forgotten.
    monkeypatch.setattr(registry, "_METRICS", dict(registry._METRICS))
    if page.name != "tutorial.md":  # Only the tutorial's models have to be any good.
        monkeypatch.setitem(job._presets("radprism"), "default", {"image.size": 56, "min_steps": 10})
        monkeypatch.setitem(job._presets("medcbr"), "default", {"image.size": 56})
    names = {"__name__": "example"}
    for block in sorted(blocks(page), key=lambda block: not block.noted("first")):
        run_shell("\n".join(block.noted("before")), block.place, cli)
        if block.noted("not run"):
            continue
        if file := block.noted("file"):
            Path(*file).write_text(block.text, encoding="utf-8")
        elif block.language == "python":
            exec(compile("\n" * block.line + block.text, page, "exec"), names)
        elif block.language in SHELL:
            run_shell(block.text, block.place, cli)
    if page.name == "tutorial.md":
        check_tutorial()
