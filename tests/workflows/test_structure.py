import json
import subprocess
import sys

import pandas as pd
import pytest
from lxml import html

import conceptkit as ck

REPORTS = pd.DataFrame(
    {
        "Case": ["001", "002", "003"],
        "Findings": [
            "No pneumothorax. See <script>alert(1)</script> above. Possible left effusion.",
            "=Heart is enlarged.",
            "Clear.",
        ],
        "Impression": ["Small left effusion.", "", ""],
    }
)
HEAVY = {"torch", "pytorch_lightning", "transformers", "sklearn", "scipy", "statsmodels", "matplotlib"}
HEAVY |= {"openai", "httpx", "huggingface_hub", "fastapi", "pydicom", "openpyxl"}
COLUMNS = ["--id-column", "case", "--text-column", "findings", "--text-column", "impression"]


@pytest.fixture
def table(tmp_path):
    REPORTS.to_csv(tmp_path / "reports.csv", index=False)
    return tmp_path / "reports.csv"


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def test_findings_point_into_their_cells_and_pages_keep_text_as_text(cli, table, tmp_path):
    out = tmp_path / "out"
    assert (
        cli("structure", table, "--schema", "chest_xray", "--out", out, "--mapping", "chexpert", *COLUMNS)[0]
        == 0
    )
    cells = REPORTS.set_index("Case")
    for finding in read(out / "findings.csv").itertuples():
        assert cells.loc[finding.id, finding.column][int(finding.start) : int(finding.end)] == finding.text
    labels = read(out / "labels.csv").set_index("id")
    assert labels["pleural_effusion"].to_dict() == {"001": "present", "002": "", "003": ""}
    assert read(out / "mapped_labels.csv")["Pneumothorax"].tolist() == ["0", "", ""]
    assert "&lt;/script&gt;" in (out / "cases.html").read_text()
    assert "<script" not in (out / "cases.html").read_text()
    assert "left effusion" not in (out / "report.html").read_text() + (out / "run.json").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--schema", "chest_xray"], "no column 'report'"),
        (["--schema", "chest_xrey", *COLUMNS], "Did you mean 'chest_xray'?"),
        (["--schema", "chest_xray", "--set", "langauge=de"], "Did you mean 'language'?"),
        (["--schema", "chest_xray", "--set", "seed"], "KEY=VALUE"),
    ],
)
def test_a_wrong_call_exits_with_2_and_writes_nothing(cli, table, tmp_path, arguments, message):
    status, printed = cli("structure", table, "--out", tmp_path / "out", *arguments)
    assert status == 2
    assert message in printed
    assert not (tmp_path / "out").exists()


def test_reports_in_memory_stay_out_of_the_record(tmp_path):
    findings = ck.structure(["Kein Pneumothorax."], "chest_xray", tmp_path, language="de")
    assert findings[["id", "concept", "status"]].to_numpy().tolist() == [["1", "pneumothorax", "absent"]]
    assert "Kein" not in json.dumps(json.loads((tmp_path / "run.json").read_text()))


def libraries_after(*arguments):
    """The top-level modules that a fresh Python has imported once it has run the command line."""
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
    code += "from conceptkit.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True, check=True
    )
    return {name.partition(".")[0] for name in done.stdout.splitlines()[-1].split()}


def test_the_command_imports_no_heavy_library(table, tmp_path):
    imported = libraries_after("structure", table, "--schema=chest_xray", "--out", tmp_path / "out", *COLUMNS)
    assert "pandas" in imported
    assert not imported & HEAVY


def test_help_imports_no_library_of_the_workflows():
    imported = libraries_after("--help")
    assert "typer" in imported
    assert not imported & {*HEAVY, "pandas", "numpy", "jinja2"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("launcher", "option"),
    [([], ["--devices=2"]), (["-m", "torch.distributed.run", "--standalone", "--nproc-per-node=2"], [])],
    ids=["devices", "torchrun"],
)
def test_two_ranks_write_what_one_does(chest_archive, tmp_path, launcher, option):
    arguments = ["structure", chest_archive / "archive.csv", "--schema=chest_xray", "--out", tmp_path / "two"]
    subprocess.run(
        [sys.executable, *launcher, "-m", "conceptkit", *arguments, *option], check=True, timeout=240
    )
    ck.structure(chest_archive / "archive.csv", "chest_xray", tmp_path / "one")
    assert json.loads((tmp_path / "two/run.json").read_text())["ranks"] == 2
    for name in ("findings.csv", "labels.csv", "report.html", "cases.html"):
        assert (tmp_path / "two" / name).read_bytes() == (tmp_path / "one" / name).read_bytes()


def test_the_cases_page_shows_rare_and_silent_reports_wherever_they_stand(tmp_path):
    reports = [*["No effusion."] * 400, "Large pneumothorax.", "All is normal.", "Impression: Normal."]
    ck.structure(reports, "chest_xray", tmp_path)
    page = html.fromstring((tmp_path / "cases.html").read_text())
    assert len(page.xpath("//article")) == 300
    assert page.xpath("//article//mark[contains(@class, 'present')]/text()") == ["Large pneumothorax"]
    assert page.xpath("//article//mark[contains(@class, 'field')]/text()") == ["Normal."]
    targets = {link.text: page.get_element_by_id(link.get("href")[1:]) for link in page.xpath("//details//a")}
    links = {text: target.find(".//h3").text_content() for text, target in targets.items()}
    assert links == {id: id for id in ["1", "2", "3", "4", "401", "402", "403"]}
    assert "Reports without a concept: 2." in json.loads((tmp_path / "run.json").read_text())["summary"][0]


@pytest.mark.parametrize("line_break", ["\n", "<br>", "<BR />", "</p><p>", "\\n", "\\.br\\"])
def test_an_exports_line_breaks_are_line_breaks(line_break):
    report = line_break.join(["INDICATION: pneumonia", "FINDINGS:", "No pneumothorax", "Small left effusion"])
    findings = ck.structure([report], "chest_xray").query("concept != 'clinical_information'")
    assert findings[["status", "text"]].to_numpy().tolist() == [
        ["absent", "No pneumothorax"],
        ["present", "Small left effusion"],
    ]


@pytest.mark.parametrize("foreign", ["Kein Nachweis eines Pneumothorax.", "Geen pneumothorax."])
def test_a_foreign_denial_is_a_failure_not_a_finding(foreign):
    findings = ck.structure([foreign, *["No pneumothorax."] * 60], "chest_xray")
    assert set(findings["status"]) == {"absent"}
    assert [failure.id for failure in findings.failures] == ["1"]
    with pytest.raises(ck.InputError, match="language"):
        ck.structure([foreign] * 3, "chest_xray")
