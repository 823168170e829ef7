import json
from typing import Literal

import pandas as pd
import pytest
from PIL import Image
from pydantic import BaseModel

from conceptkit.core.cache import Cache
from conceptkit.core.errors import InputError
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.llm import Client, LLMSettings, Request

pytestmark = pytest.mark.slow
TEXT_MODEL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
VISION_MODEL = "hf:HuggingFaceTB/SmolVLM-256M-Instruct"


class Colour(BaseModel):
    colour: Literal["red", "green", "blue"]


class Count(BaseModel):
    is_odd: bool
    digit: Literal[1, 2, 3]


def client(folder, address=TEXT_MODEL, **settings):
    return Client(LLMSettings(address=address, corrections=0, **settings), Cache(folder))


def test_a_batch_with_several_schemas_equals_its_requests_one_by_one(tmp_path):
    requests = [
        Request("Name the colour.", "Grass in spring, after a week of rain.", Colour),
        Request("Write a poem.", "Two.", Count),
        Request("Name the colour.", "Blood.", Colour),
    ]
    together = client(tmp_path / "a").ask(requests)
    assert [type(answer) for answer in together] == [Colour, Count, Colour]
    assert together == client(tmp_path / "b", batch_size=1).ask(requests)


def test_nothing_truncated_becomes_a_result(tmp_path):
    requests = [Request("Name the colour.", text, Colour) for text in ("Grass. " * 99, "Grass.")]
    answers = client(tmp_path, context_tokens=64, max_tokens=2).ask(requests)
    assert [answer.kind for answer in answers] == ["too_long", "cut_off"]


def check_structure(cli, folder, address):
    """A model this small misreads and rambles. Each report must still be either read or listed as failed."""
    # Long enough that the sentence numbers which it makes up exist.
    texts = {
        "1": "The knee is swollen. There is an effusion. No fracture. The bones are dense. The patella is high.",
        "2": "Two views were taken. The bones are intact. No effusion. The patella is normal. No loose body.",
        "3": "The joint is narrow. There are spurs. A small effusion is seen. No fracture. The skin is normal.",
    }
    pd.DataFrame({"id": list(texts), "report": list(texts.values())}).to_csv(
        folder / "reports.csv", index=False
    )
    Schema(name="knee", concepts=[Concept(name="effusion")]).save(folder / "knee.yaml")
    out = folder / "out"
    arguments = ["structure", folder / "reports.csv", "--schema", folder / "knee.yaml", "--out", out]
    arguments += ["--llm", address, "--set", "reader.llm.max_tokens=50", "--set", "reader.llm.corrections=1"]

    status, printed = cli(*arguments)
    assert status in (0, 1), printed
    findings, labels = (pd.read_csv(out / name, dtype={"id": str}) for name in ("findings.csv", "labels.csv"))
    failed = pd.read_csv(out / "failures.csv", dtype=str)["id"] if status else []
    assert sorted([*labels["id"], *failed]) == list(texts)
    assert len(labels)
    assert all(texts[row.id][row.start : row.end] == row.text for row in findings.itertuples())
    assert json.loads((out / "run.json").read_text())["llm"]["generated_tokens"] > 0

    assert cli(*arguments, "--overwrite")[0] == status
    assert json.loads((out / "run.json").read_text())["llm"]["cached"] == len(labels)


def test_structure_runs_through_it_and_a_rerun_is_free(cli, tmp_path):
    check_structure(cli, tmp_path, TEXT_MODEL)


def test_a_vision_model_is_given_each_requests_own_image(tmp_path):
    colours = ["red", "blue"]
    requests = [
        Request("Look.", "What colour is it?", Colour, [Image.new("RGB", (64, 48), c)]) for c in colours
    ]
    answers = client(tmp_path, VISION_MODEL, options={"do_image_splitting": False}).ask(requests)
    assert [type(answer) for answer in answers] == [Colour, Colour]
    assert answers[0] != answers[1]
    with pytest.raises(InputError, match="cannot see images"):
        client(tmp_path).ask(requests)
