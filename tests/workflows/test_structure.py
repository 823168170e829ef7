import json
import subprocess
import sys

import pandas as pd
import pytest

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


def test_structuring_imports_no_torch():
    code = "import sys, conceptkit; conceptkit.structure(['No effusion.'], 'chest_xray'); "
    code += "assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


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
    assert [failure.id for failure in findings.attrs["failures"]] == ["1"]
    with pytest.raises(ck.InputError, match="language"):
        ck.structure([foreign] * 3, "chest_xray")
