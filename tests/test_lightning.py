"""The conventions that Lightning's users expect, applied to each method's module and DataModule alike."""

import pandas as pd
import pytest
import pytorch_lightning as pl
import torch
from pytorch_lightning.loggers import CSVLogger

import conceptkit as ck
from conceptkit.datasets.demo import lesions as demo_lesions
from tests.astar.corpora import abdomen

# What Lightning advises any user of a plain Trainer.
pytestmark = pytest.mark.filterwarnings(
    "ignore:.*(does not have many workers|LeafSpec|GPU available but not used|smaller than the logging)"
)
TRAINED = ["radprism", "medcbr"]


def trainer(**options):
    quiet = {"logger": False, "enable_progress_bar": False, "enable_model_summary": False}
    return pl.Trainer(accelerator="cpu", **quiet | {"enable_checkpointing": False} | options)


@pytest.fixture(scope="module")
def make(chest_archive, tiny_vit, tmp_path_factory):
    """A new module and DataModule of a method, with one setting that is not the default."""
    lesions = tmp_path_factory.mktemp("lesions")
    demo_lesions.write(lesions, lesions=24)
    chests = pd.read_csv(chest_archive / "archive.csv").head(30)
    chests["image"] = [str(chest_archive / image) for image in chests["image"]]
    shared = {"image.name": tiny_vit, "image.size": 56, "learning_rate": 0.002}
    makers = {
        "radprism": lambda: (ck.RadPRISM(shared), ck.RadPRISMDataModule(chests, "chest_xray", seed=1)),
        "medcbr": lambda: (
            ck.MedCBR(shared | {"passes": 1, "lesion.copies": 0}),
            ck.MedCBRDataModule(lesions / "archive.csv", "breast_ultrasound", seed=1),
        ),
        "astar": lambda: (ck.ASTAR({"max_fields": 7}), ck.ASTARDataModule(pd.DataFrame(abdomen(10)))),
    }
    return lambda method: makers[method]()


@pytest.mark.parametrize("method", [*TRAINED, "astar"])
def test_a_checkpoint_restores_the_settings_and_the_predictions(make, method, tmp_path):
    (module, data), own = make(method), trainer(max_epochs=1)
    if method in TRAINED:
        own.fit(module, data)
    expected = own.predict(module, datamodule=data)
    own.save_checkpoint(tmp_path / "last.ckpt")
    loaded = type(module).load_from_checkpoint(tmp_path / "last.ckpt", weights_only=True)
    assert loaded.settings == module.settings != type(module)().settings
    again = trainer().predict(loaded, datamodule=make(method)[1])
    assert len(again) == len(expected) > 0
    if method in TRAINED:
        torch.testing.assert_close(again, expected)
    else:
        assert again == expected


@pytest.mark.parametrize("method", TRAINED)
def test_any_logger_gets_a_falling_loss_and_training_resumes(make, method, tmp_path):
    (module, data), logger = make(method), CSVLogger(tmp_path)
    best = pl.callbacks.ModelCheckpoint(monitor="validation_loss", save_last=True)
    trainer(max_epochs=4, logger=logger, enable_checkpointing=True, callbacks=[best]).fit(module, data)
    losses = pd.read_csv(f"{logger.log_dir}/metrics.csv")["training_loss"].dropna()
    assert len(losses) == 4
    assert losses.iloc[-1] < losses.iloc[0]
    resumed = trainer(max_epochs=5, logger=CSVLogger(tmp_path))
    with pytest.warns(UserWarning, match="callbacks used to create the checkpoint"):
        resumed.fit(*make(method), ckpt_path=best.last_model_path)
    assert resumed.current_epoch == 5


@pytest.mark.parametrize("module", [ck.RadPRISM, ck.MedCBR])
def test_like_settings_have_like_names(module):
    changes = {"epochs": 3, "batch_size": 8, "learning_rate": 0.1, "weight_decay": 0.2, "patience": 2}
    settings = module(changes | {"image.size": 56, "text.name": "other"}).settings
    assert changes.items() <= settings.model_dump().items()
    assert (settings.image.size, settings.text.name) == (56, "other")


@pytest.mark.parametrize("module", [ck.RadPRISM, ck.MedCBR])
def test_a_new_module_without_its_data_module_says_so(module):
    with pytest.raises(ck.InputError, match=f"{module.__name__}DataModule"):
        trainer(max_epochs=1).fit(module(), [torch.zeros(1)], [torch.zeros(1)])


def test_train_logs_its_losses(chest_run):
    logged = pd.read_csv(chest_run / "logs/metrics.csv")
    losses = logged.filter(like="training_loss").iloc[:, 0].dropna()
    assert losses.iloc[-1] < losses.iloc[0]
