"""Wrote `v1/`: one small example of everything that release 0.1.0 (commit 82ea7f7) stores, and its answers.

Run by that release's Python in an empty folder. It is kept as a record: `v1/` is never written again.
All data is generated, the encoders are random, and the ratings and batch answers are made up by this script.
"""

import json
import re
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import open_clip
import pandas as pd
import torch
import transformers
from PIL import Image
from safetensors.torch import save_file

import conceptkit as ck

CHEST, LESIONS = "chest/archive.csv", "lesions/archive.csv"
#: bf16 would tie the answers to one kind of processor.
FP32 = {"precision": "fp32"}
QUERY = "left pleural effusion"
REPORTS = ["No pneumothorax. Small left pleural effusion.", "Possible pneumonia.", "The heart is enlarged."]
ANSWERS = {
    "No pneumothorax": "pneumothorax absent",
    "Small left": "pleural_effusion present",
    "Possible pneumonia": "pneumonia uncertain",
    "heart is enlarged": "heart present",
}


def write_data():
    ck.write_demo("chest", size=40)
    ck.write_demo("lesions", "demo_lesions", size=30)
    for path in [*Path("chest").rglob("*.png"), *Path("lesions").rglob("*.png")]:
        with Image.open(path) as image:
            image.thumbnail(
                (64, 64), Image.Resampling.NEAREST if "mask" in str(path) else Image.Resampling.BOX
            )
            image.save(path, optimize=True)
    for path in [*Path("chest").glob("*.*"), *Path("lesions").glob("*.*")]:
        if path.name != "archive.csv":
            path.unlink()
    for table in (CHEST, LESIONS):
        new = pd.read_csv(table, dtype=str).head(3)
        new.filter(["id", "image", "mask"]).to_csv(Path(table).with_name("new.csv"), index=False)
    pd.DataFrame({"id": ["a", "b", "c"], "report": REPORTS}).to_csv("reports.csv", index=False)


def write_encoders():
    torch.manual_seed(0)
    shape = {"hidden_size": 24, "num_attention_heads": 2, "initializer_range": 0.2}
    vision = transformers.Dinov2WithRegistersConfig(
        num_hidden_layers=4, image_size=56, patch_size=14, num_register_tokens=2, mlp_ratio=1, **shape
    )
    transformers.Dinov2WithRegistersModel(vision).save_pretrained("encoders/vit")

    words = sorted(set(re.findall(r"[a-z]+|\S", " ".join(pd.read_csv(CHEST)["report"].dropna()).lower())))
    vocabulary = {word: at for at, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    transformers.BertTokenizer(vocab=vocabulary, model_max_length=64).save_pretrained("encoders/text")
    text = transformers.BertConfig(
        vocab_size=len(vocabulary),
        num_hidden_layers=1,
        intermediate_size=24,
        max_position_embeddings=64,
        **shape,
    )
    transformers.BertModel(text).save_pretrained("encoders/text")

    clip = {
        "embed_dim": 8,
        "vision_cfg": {"image_size": 32, "layers": 2, "width": 16, "head_width": 8, "patch_size": 8},
        "text_cfg": {"context_length": 32, "width": 2, "heads": 1, "layers": 1},
    }
    Path("encoders/clip").mkdir()
    save_file(open_clip.CLIP(**clip).state_dict(), "encoders/clip/open_clip_model.safetensors")
    Path("encoders/clip/open_clip_config.json").write_text(json.dumps({"model_cfg": clip}))


def write_runs():
    encoders = {"image.name": "encoders/vit", "image.size": 56, "text.name": "encoders/text"}
    common = {"replicates": 10, "split.test": 0.25, "split.validation": 0.2}
    ck.structure(CHEST, "chest_xray", "runs/structure")
    ck.induce(CHEST, "runs/induce", settings={"text.name": "encoders/text"})
    for name, preset, own in [
        ("radprism", "default", {"min_steps": 20}),
        ("radprism-paper", "paper", {"text.dimensions": 16, "dimensions": 24, "epochs": 2}),
        ("radprism-cls-probe", "default", {"variant": "cls", "image.depths": [1.0], "probe.tempering": 0}),
    ]:
        settings = encoders | common | own
        ck.train(
            "radprism",
            CHEST,
            "chest_xray",
            f"runs/{name}",
            baselines=[],
            preset=preset,
            settings=settings | FP32,
        )
    clip = {"image.name": "encoders/clip", "image.size": 32, "schedule.epochs": 2}
    for name, preset, own in [
        ("medcbr", "default", {"head.components": 16}),
        ("medcbr-whole", "default", {"region": "whole", "head.components": 16}),
        (
            "medcbr-tuned",
            "default",
            {"image.tune": 1, "passes": 1, "schedule.epochs": 2, "lesion.depths": [1], "head.components": 16},
        ),
        ("medcbr-paper", "paper", clip | {"image.learning_rate": 0.01, "schedule.warmup_steps": 0}),
    ]:
        settings = encoders | common | own
        out = f"runs/{name}"
        ck.train(
            "medcbr", LESIONS, "breast_ultrasound", out, baselines=[], preset=preset, settings=settings | FP32
        )
    stages = {"radprism": encoders | {"min_steps": 20}, "astar": {"text.name": "encoders/text"}}
    ck.discover(CHEST, "runs/discover", settings=stages | {"replicates": 10, "min_positives": 3} | FP32)
    ck.predict(
        "runs/radprism",
        "chest/new.csv",
        "runs/predict",
        settings={"explain": True, "overlay_side": 64} | FP32,
    )
    ck.predict("runs/medcbr", "lesions/new.csv", "runs/predict-medcbr", settings={"explain": True} | FP32)


def answer_batch():
    with Path("batch/answers.jsonl").open("w") as file:
        for request in map(json.loads, Path("batch/requests.jsonl").read_text().splitlines()):
            asked = request["body"]["messages"][-1]["content"]
            found = [
                f"{number} {answer}"
                for number, sentence in re.findall(r"(?m)^\W*(\d+)\W+(.*)", asked)
                for cue, answer in ANSWERS.items()
                if cue in sentence
            ]
            message = {"role": "assistant", "content": json.dumps({"found": found})}
            body = {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}
            response = {"status_code": 200, "body": body}
            print(json.dumps({"custom_id": request["custom_id"], "response": response}), file=file)


def write_batch():
    for _ in range(3):
        try:
            findings = ck.structure("reports.csv", "chest_xray", llm="batch:batch", llm_model="scripted")
        except ck.AwaitingAnswersError:
            answer_batch()
    findings.to_csv("answers/batch.csv", index=False)


def make_paths_relative():
    here = str(Path.cwd())
    for path in Path("runs").rglob("*"):
        if path.suffix in {".json", ".jsonl", ".csv", ".html", ".yaml"}:
            path.write_bytes(path.read_bytes().replace(f"{here}/".encode(), b"").replace(here.encode(), b"."))


def rate(kind, view, stored, turn):
    """An answer that differs with `turn`, so that readers do not always agree."""
    if kind == "findings":
        return {"findings": stored["answer"]["findings"][turn % 2 :]}
    if kind == "predictions":
        levels = ["correct", "partial", "incorrect"]
        rating = {"label": levels[turn % 2 * 2], "map": levels[turn % 3], "text": levels[turn // 2 % 3]}
        return {"ratings": {one["concept"]: rating for one in stored["case"]["concepts"][:2]}}
    if kind == "explanations":
        readings = stored["case"]["readings"]
        told = {one["concept"]: bool((at + turn) % 3) for at, one in enumerate(readings)}
        return {
            "interpretation": told,
            "integration": [1, 0.75][turn % 2],
            "assignment": [1, 0.8, 0][turn % 3],
        }
    items = [item["id"] for dimension in view["setup"]["dimensions"] for item in dimension["items"]]
    return {
        "ratings": {id: 1 + (at + at % 2 * turn) % 5 for at, id in enumerate(items)},
        "comment": "Made up.",
    }


def write_ratings(run):
    with ck.review(run) as app:
        address, token = app.url.split("/?token=")

        def send(method, path, body=None, **query):
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            request = Request(
                f"{address}{path}?{urlencode(query)}",
                body and json.dumps(body).encode(),
                headers,
                method=method,
            )
            with urlopen(request) as response:
                return json.loads(response.read() or "null")

        given = []
        for number, reader in enumerate("AB"):
            send("POST", "/api/readers", {"name": reader})
            for view in send("GET", "/api/run")["views"]:
                for item in range(1 if view["kind"] == "templates" else 4):
                    path = f"/api/views/{view['id']}/items/{item}"
                    answer = rate(
                        view["kind"], view, send("GET", path, reader=reader), item + number * (item != 1)
                    )
                    send("PUT", path, {"revision": 1, "done": True, "answer": answer}, reader=reader)
                    kept = send("GET", path, reader=reader)["answer"]
                    given.append({"kind": view["kind"], "reader": reader, "item": item, "answer": kept})
    Path(f"answers/{Path(run).name}.ratings.json").write_text(json.dumps(given))
    ck.evaluate(run, settings={"replicates": 0}).to_csv(f"answers/{Path(run).name}.ratings.csv", index=False)


def write_answers():
    for run in sorted(path.parents[1] for path in Path("runs").glob("*/model/model.json")):
        model = ck.load(run, settings=FP32)
        if run.name.startswith("medcbr"):
            predictions = model.predict("lesions/new.csv")
            told = [explanation.model_dump(mode="json") for explanation in model.explain("lesions/new.csv")]
            Path(f"answers/{run.name}.explanations.json").write_text(json.dumps(told))
        else:
            predictions = model.predict("chest/new.csv")
        predictions.to_csv(f"answers/{run.name}.csv", index=False)
    for run in ("radprism", "radprism-paper", "discover"):
        ck.search(f"runs/{run}", QUERY, top=5, settings=FP32).to_csv(f"answers/{run}.search.csv", index=False)
    for name, subject, table in [
        ("findings", "runs/structure/findings.csv", CHEST),
        ("predictions", "runs/predict/predictions.csv", CHEST),
    ]:
        ck.evaluate(subject, table, settings={"replicates": 0}).to_csv(
            f"answers/{name}.scores.csv", index=False
        )
    leaves = {leaf.name: list(leaf.terms) for leaf in ck.Schema.load("runs/induce/schema.yaml").leaves}
    Path("answers/induce.leaves.json").write_text(json.dumps(leaves))


if __name__ == "__main__":
    Path("answers").mkdir()
    write_data()
    write_encoders()
    write_runs()
    make_paths_relative()
    write_batch()
    for rated in ("structure", "induce", "radprism", "medcbr"):
        write_ratings(f"runs/{rated}")
    write_answers()
