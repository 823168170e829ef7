"""One module's training data, and the loop over it: for the heads alone, or together with the tower."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from torch import Tensor

from conceptkit.core.training.callbacks import History
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.core.training.ranks import ALONE
from conceptkit.core.training.sampling import Sampler
from conceptkit.medcbr.data.batches import Batches, PixelBatches
from conceptkit.medcbr.data.features import Featurizer
from conceptkit.medcbr.module import Batch, MedCBR
from conceptkit.medcbr.nn.towers import Tokenised


@dataclass
class Lessons:
    featurizer: Featurizer
    #: The first `count` train, and the rest validate.
    images: pd.DataFrame
    count: int
    features: Tensor
    #: `label` and `concepts`.
    truth: dict[str, Tensor]
    #: Of the training images only: their reports' embeddings, or the reports for a text tower that is tuned.
    texts: Tensor | None = None
    reports: Sequence[Tokenised] = ()

    def teach(self, module: MedCBR, seed: int, loop: TrainingLoop) -> History:
        """Train `module` in place. It ends the same on all ranks, with its heads on the CPU."""
        if module.tower:
            return self._tune(module, seed, loop)
        # A few small matrices gain nothing from more ranks, from a GPU or from lower precision.
        alone = replace(loop, hardware=Hardware("cpu", "fp32"), ranks=ALONE)
        history, weights = loop.ranks.on_first(lambda: self._train_heads(module, seed, alone))
        module.load_state_dict(weights)
        module.eval()
        return history

    def _train_heads(self, module: MedCBR, seed: int, loop: TrainingLoop) -> tuple[History, dict[str, Any]]:
        settings, size = module.settings, module.settings.schedule.batch_size
        taught, held_out = self._parted({"standardised": module.standardise(self.features)})
        train = Batches(taught, Sampler(self.count, size, seed, ranks=loop.ranks), settings.passes)
        validation = Batches(held_out, Sampler(len(self.images) - self.count, size, ranks=loop.ranks))
        return _fit(module, train, validation, loop), module.state_dict()

    def _tune(self, module: MedCBR, seed: int, loop: TrainingLoop) -> History:
        settings, featurizer, count = module.settings, self.featurizer, self.count
        size, tokens = min(settings.schedule.batch_size, settings.image.batch_size), featurizer.tokens
        taught, held_out = self._parted({"measurements": featurizer.measurements(self.images, loop.ranks)})
        train = PixelBatches(
            taught,
            Sampler(count, size, seed, ranks=loop.ranks),
            settings.passes,
            featurizer=featurizer,
            images=self.images[:count],
            reports=self.reports,
        )
        validation = PixelBatches(
            held_out,
            Sampler(len(self.images) - count, size, ranks=loop.ranks),
            featurizer=featurizer,
            images=self.images[count:],
        )
        history = _fit(module, train, validation, loop)
        module.zero_grad()
        module.cpu()
        tokens.encoder.to(tokens.hardware.device)
        featurizer.forget()
        return history

    def _parted(self, inputs: dict[str, Tensor]) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
        """The columns of the training batches and of the validation batches."""
        columns, texts = self.truth | inputs, {} if self.texts is None else {"text": self.texts}
        return (
            {name: values[: self.count] for name, values in columns.items()} | texts,
            {name: values[self.count :] for name, values in columns.items()},
        )


def _fit(module: MedCBR, train: Batches, validation: Batches, loop: TrainingLoop) -> History:
    held_out: Iterable[Batch] = validation if validation.sampler.rows else []
    monitor = None if module.settings.refits else "validation_loss"
    with warnings.catch_warnings():
        # A refit validates on nothing, and a tower stays in evaluation mode.
        warnings.filterwarnings("ignore", "Total length of `list`|.* in eval mode")
        return loop.fit(module, train, held_out, module.settings.schedule, monitor)
