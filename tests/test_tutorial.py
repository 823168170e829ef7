import json
import re
from pathlib import Path

TUTORIAL = (Path(__file__).parents[1] / "docs" / "tutorial.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TUTORIAL, re.DOTALL)


def test_the_tutorial_goes_from_ten_lines_of_schema_to_right_explanations(tmp_path, monkeypatch, capsys):
    [schema], [code, practice_data] = blocks("yaml"), blocks("python")
    assert len(schema.splitlines()) <= 10
    assert len(code.splitlines()) < 20
    monkeypatch.chdir(tmp_path)
    Path("retina.yaml").write_text(schema)
    exec(practice_data, {})
    exec(code, {})

    lines = Path("runs/explained/explanations.jsonl").read_text().splitlines()
    told = {case["id"]: case for case in map(json.loads, lines)}
    assert [reading["concept"] for reading in told["bleeding"]["readings"]] == ["haemorrhage"]
    assert "Blood has leaked from a retinal vessel" in told["bleeding"]["narrative"]
    assert told["healthy"]["readings"] == []
    assert not any(case["faults"] for case in told.values())
    assert told["bleeding"]["narrative"] in capsys.readouterr().out
    assert all(Path(page).is_file() for page in re.findall(r"\| `(runs/\S+)`", TUTORIAL))
