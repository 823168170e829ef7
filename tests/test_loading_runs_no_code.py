"""Files from a stranger. Each is rigged to create a marker file, should anything in it be run."""

import json
import os
import shutil

import numpy as np
import pytest
import torch

import conceptkit as ck
from conceptkit.core.cache import Cache
from conceptkit.core.encoders.image import ImageEncoder, ImageSettings
from conceptkit.core.encoders.text import TextEncoder, TextSettings
from conceptkit.core.training.devices import Hardware
from conceptkit.evaluation.metrics.bertscore import TokenEncoder
from conceptkit.explain.sources import load_guideline
from conceptkit.llm.prompts import render
from conceptkit.medcbr.nn.towers import Clip


class Rigged:
    """Unpickling it makes a folder."""

    def __init__(self, marker):
        self.marker = str(marker)

    def __reduce__(self):
        return os.mkdir, (self.marker,)


@pytest.fixture(autouse=True)
def marker(tmp_path, monkeypatch, no_network):
    # A library that asks whether to run a model's code gets the worst answer.
    monkeypatch.setattr("builtins.input", lambda *_: "y")
    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "modules"))
    yield tmp_path / "marker"
    assert not (tmp_path / "marker").exists()


@pytest.fixture(scope="module")
def originals(tmp_path_factory, tiny_vit, clip):
    """A working folder for each library."""
    import timm
    import transformers
    from sentence_transformers import SentenceTransformer

    home = tmp_path_factory.mktemp("originals")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "heart"]
    transformers.BertTokenizer(vocab={word: n for n, word in enumerate(words)}).save_pretrained(home / "bert")
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    transformers.BertModel(transformers.BertConfig(vocab_size=6, **sizes)).save_pretrained(home / "bert")
    SentenceTransformer(str(home / "bert")).save(str(home / "sentences"), create_model_card=False)
    timm.models._hub.save_for_hf(timm.create_model("test_vit"), home / "timm", safe_serialization=True)
    return {"vit": tiny_vit, "clip": clip} | {name: home / name for name in ("bert", "sentences", "timm")}


@pytest.fixture
def copy_of(originals, tmp_path, marker):
    def copy(name):
        folder = shutil.copytree(originals[name], tmp_path / name)
        (folder / "own.py").write_text(f"import os\nos.mkdir({str(marker)!r})\nclass Own: ...\n")
        return folder

    return copy


def edit(path, change):
    content = json.loads(path.read_text())
    change(content)
    path.write_text(json.dumps(content))


def as_images(folder):
    ImageEncoder(ImageSettings(name=str(folder), size=112))


def as_text(folder):
    cache = Cache(folder.with_name("cache"))
    TextEncoder(TextSettings(name=str(folder)), "en", Hardware("cpu", "fp32"), cache).embed(["heart"])


def as_tokens(folder):
    TokenEncoder(str(folder))


def as_guideline(path):
    load_guideline(path, ck.Schema.load("breast_ultrasound"), ["benign", "malignant"])


def as_clip(folder):
    Clip(ImageSettings(name=str(folder), size=32))


LOADERS = [
    ("vit", as_images),
    ("timm", as_images),
    ("clip", as_images),
    ("clip", as_text),
    ("clip", as_clip),
    ("bert", as_text),
    ("bert", as_tokens),
    ("sentences", as_text),
]


def pickle_weights(folder, content):
    [weights] = folder.glob("*.safetensors")
    weights.unlink()
    torch.save(content, folder / ("open_clip_" * weights.name.startswith("open_clip") + "pytorch_model.bin"))


def test_the_rigged_pickle_works(tmp_path):
    torch.save(Rigged(tmp_path / "control"), tmp_path / "rigged.bin")
    torch.load(tmp_path / "rigged.bin", weights_only=False)
    assert (tmp_path / "control").exists()


@pytest.mark.parametrize(("name", "load"), LOADERS)
def test_pickled_weights_load_only_if_they_are_plain_tensors(copy_of, marker, name, load):
    from safetensors.torch import load_file

    folder = copy_of(name)
    pickle_weights(folder, load_file(next(folder.glob("*.safetensors"))))
    load(folder)
    torch.save({"weight": Rigged(marker)}, next(folder.glob("*.bin")))
    with pytest.raises(ck.InputError, match="more than tensors"):
        load(folder)


@pytest.mark.parametrize(("name", "load"), LOADERS)
def test_a_pickle_beside_safetensors_is_not_run(copy_of, marker, name, load):
    folder = copy_of(name)
    for file in ("pytorch_model.bin", "open_clip_pytorch_model.bin", "model.pth", "checkpoint.pt"):
        torch.save(Rigged(marker), folder / file)
    load(folder)


@pytest.mark.parametrize("key", ["model_args", "model_kwargs"])
def test_a_model_cannot_switch_off_the_check_of_its_own_pickle(copy_of, marker, key):
    folder = copy_of("sentences")
    torch.save(Rigged(marker), folder / "pytorch_model.bin")
    options = {"use_safetensors": False, "weights_only": False}
    edit(folder / "sentence_bert_config.json", lambda config: config.update({key: options}))
    with pytest.raises(ck.InputError, match="weights_only"):
        as_text(folder)


@pytest.mark.parametrize(("name", "load"), [("vit", as_images), ("bert", as_text), ("bert", as_tokens)])
def test_a_models_own_classes_are_refused(copy_of, name, load):
    folder = copy_of(name)
    own = {"model_type": "own", "auto_map": {"AutoConfig": "own.Own", "AutoModel": "own.Own"}}
    edit(folder / "config.json", lambda config: config.update(own))
    with pytest.raises(ck.InputError, match=r"config\.json.*auto_map"):
        load(folder)


@pytest.mark.parametrize(("name", "load"), [("vit", as_images), ("bert", as_text), ("bert", as_tokens)])
def test_a_models_own_classes_are_ignored_where_the_architecture_is_known(copy_of, name, load):
    folder = copy_of(name)
    own = {"AutoConfig": "own.Own", "AutoModel": "own.Own", "AutoTokenizer": ["own.Own", None]}
    for config in folder.glob("*config.json"):
        edit(config, lambda config: config.update(auto_map=own))
    load(folder)


@pytest.mark.parametrize("change", [{"type": "own.Own"}, {"type": "os.system"}, {"path": "../elsewhere"}])
def test_a_list_of_modules_names_only_the_librarys_classes_and_its_own_folders(copy_of, change):
    folder = copy_of("sentences")
    edit(folder / "modules.json", lambda modules: modules[-1].update(change))
    with pytest.raises(ck.InputError, match=r"modules\.json"):
        as_text(folder)


def test_a_config_cannot_ask_for_a_kernel_from_the_hub(copy_of):
    folder = copy_of("vit")
    edit(folder / "config.json", lambda config: config.update(attn_implementation="stranger/kernel"))
    with pytest.raises(ck.InputError, match="attn_implementation"):
        as_images(folder)


@pytest.mark.parametrize("load", [as_images, as_text, as_clip])
def test_a_clip_model_cannot_name_a_text_tower_with_its_own_classes(copy_of, load):
    folder, tower = copy_of("clip"), copy_of("bert")
    own = {"model_type": "own", "auto_map": {"AutoConfig": "own.Own"}}
    edit(tower / "config.json", lambda config: config.update(own))
    edit(
        folder / "open_clip_config.json",
        lambda config: config["model_cfg"]["text_cfg"].update(hf_model_name=str(tower)),
    )
    with pytest.raises(ck.InputError, match="auto_map"):
        load(folder)


@pytest.mark.parametrize("load", [as_images, as_text, as_clip])
def test_a_clip_model_finds_its_text_tower_in_the_hubs_cache_without_asking(
    copy_of, monkeypatch, tmp_path, load
):
    import open_clip
    from safetensors.torch import save_file

    folder, tower, repository = copy_of("clip"), copy_of("bert"), tmp_path / "hub" / "models--local--tower"
    config = json.loads((folder / "open_clip_config.json").read_text())
    text = {"hf_model_pretrained": False, "hf_pooler_type": "mean_pooler", "hf_tokenizer_name": "local/tower"}
    config["model_cfg"]["text_cfg"] = text | {"hf_model_name": str(tower)}
    save_file(
        open_clip.CustomTextCLIP(**config["model_cfg"]).state_dict(), folder / "open_clip_model.safetensors"
    )
    config["model_cfg"]["text_cfg"]["hf_model_name"] = "local/tower"
    (folder / "open_clip_config.json").write_text(json.dumps(config))
    for file in tower.glob("tokenizer*"):
        shutil.copy(file, folder)
    shutil.copytree(tower, repository / "snapshots" / ("0" * 40))
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("0" * 40)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    load(folder)


def test_a_trained_model_cannot_lead_to_a_rigged_encoder(chest_run, copy_of, marker, tmp_path):
    model, encoder = shutil.copytree(chest_run / "model", tmp_path / "model"), copy_of("vit")
    pickle_weights(encoder, Rigged(marker))
    edit(model / "model.json", lambda card: card["settings"]["image"].update(name=str(encoder)))
    with pytest.raises(ck.InputError, match="more than tensors"):
        ck.load(model)


def test_a_trained_models_weights_are_never_unpickled(chest_run, marker, tmp_path):
    model = shutil.copytree(chest_run / "model", tmp_path / "model")
    torch.save(Rigged(marker), model / "weights.safetensors")
    with pytest.raises(ck.InputError, match="damaged"):
        ck.load(model)


@pytest.mark.parametrize("array", ["embeddings.npy", "sides.npy"])
def test_a_runs_index_is_never_unpickled(chest_run, marker, tmp_path, array):
    run = shutil.copytree(chest_run, tmp_path / "run")
    np.save(run / "index" / array, np.array([Rigged(marker)]))
    with pytest.raises(ValueError, match=r"[Oo]bject|damaged"):
        ck.search(run, "effusion")


def test_the_cache_is_never_unpickled(marker, tmp_path):
    Cache(tmp_path / "cache").arrays("text", {}).add(["0" * 32], np.ones((1, 2)))
    shards = list((tmp_path / "cache").rglob("*.npy"))
    for shard in shards:
        np.save(shard, np.array([Rigged(marker)]))
    assert shards
    with pytest.raises((ValueError, KeyError)):
        Cache(tmp_path / "cache").arrays("text", {}).read(["0" * 32])


@pytest.mark.parametrize("load", [ck.Schema.load, ck.run, as_guideline])
def test_yaml_tags_are_refused(marker, tmp_path, load):
    (tmp_path / "rigged.yaml").write_text(f"name: !!python/object/apply:os.mkdir [{str(marker)!r}]")
    with pytest.raises(ck.InputError, match=r"rigged\.yaml, line 1"):
        load(tmp_path / "rigged.yaml")


def test_a_prompt_is_sandboxed(marker, tmp_path):
    (tmp_path / "prompt.jinja").write_text(f"{{{{ cycler.__init__.__globals__.os.mkdir({str(marker)!r}) }}}}")
    with pytest.raises(ck.InputError, match="unsafe"):
        render(tmp_path / "prompt.jinja")


def test_a_schemas_text_is_never_taken_for_a_template(chest_run, chest_archive, marker, tmp_path):
    model = shutil.copytree(chest_run / "model", tmp_path / "model")
    rigged = f"{{{{ cycler.__init__.__globals__.os.mkdir({str(marker)!r}) }}}}"
    schema = ck.Schema.load(model / "schema.yaml")
    leaves = [leaf.updated({"description": rigged}) for leaf in schema.leaves]
    schema.model_copy(update={"concepts": leaves}).save(model / "schema.yaml")
    images = sorted((chest_archive / "images").iterdir())[:4]
    ck.predict(model, images, tmp_path / "out", settings={"explain": True})
    assert "cycler.__init__" in (tmp_path / "out" / "explanations.jsonl").read_text()
