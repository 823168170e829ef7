"""RadPRISM's settings. The defaults are ours; templates/presets/radprism.yaml lists the paper's."""

from typing import Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, model_validator

from conceptkit.core.encoders.image import ImageSettings
from conceptkit.core.encoders.text import TextSettings
from conceptkit.core.images.augmentation import Augmentation
from conceptkit.core.settings import Settings
from conceptkit.core.training.loop import Schedule

ATTENTION_HEADS = 12


class Imputation(Settings):
    """The paper's absence sentences and negative labels for concepts that a report leaves out."""

    #: A pathology counts as considered when more than this share of the others is described.
    coverage: float = Field(default=0.65, ge=0, le=1)
    #: The share of eligible reports that get a sentence. The paper does not state it.
    share: float = Field(default=0.5, ge=0, le=1)


class ProbeSettings(Settings):
    """How the linear probe is fitted."""

    #: Positives weigh (negatives / positives) to this power.
    tempering: float = Field(default=0.7, ge=0, le=1)
    #: Prior variances of the standardised weights, scikit-learn's `C`, to choose among on validation data.
    variances: list[PositiveFloat] = Field(default=[0.001, 0.003, 0.01], min_length=1)
    #: Train by minibatches on this schedule instead, as the paper does.
    schedule: Schedule | None = None


class RadPRISMSettings(Schedule):
    """What `--set` can change in RadPRISM's training."""

    #: The paper's baselines are "global", one query aligned with the whole report, and "cls", a probe alone.
    #: "fine-tuned" trains the whole encoder under that probe.
    variant: Literal["concepts", "global", "cls", "fine-tuned"] = "concepts"
    image: ImageSettings = ImageSettings(depths=[0.5, 0.67])
    text: TextSettings = TextSettings()

    head: Literal["pooling", "cross-attention"] = "pooling"
    #: Of each concept's subspace.
    dimensions: int = Field(default=16, gt=1)
    #: How fast the pooling head's embeddings move, as a multiple of the learning rate.
    value_gain: float = Field(default=0.04, gt=0)
    loss: Literal["status", "infonce"] = "status"
    temperature: float = Field(default=0.2, gt=0)
    #: Makes each concept's temperature learnable, within these limits.
    temperature_bounds: tuple[float, float] | None = None

    #: What it means when a report does not mention a graded concept.
    unmentioned: Literal["negative", "masked"] = "negative"
    imputation: Imputation | None = None
    #: Oversample reports that describe a concept which less than this share of reports does.
    target_coverage: float = Field(default=0, ge=0, le=1)
    augmentation: Augmentation = Augmentation(degrees=5, shift=0.02, corners=(0.7, 0.85))
    #: Augmented copies of each image that are encoded once and cached; "fresh" draws anew every epoch.
    augmented_views: NonNegativeInt | Literal["fresh"] = 0

    epochs: int = Field(default=6, gt=0)
    #: A small archive gets more epochs, until it has had this many steps.
    min_steps: int = Field(default=100, ge=0)
    batch_size: int = Field(default=64, gt=1)
    learning_rate: float = Field(default=1e-3, gt=0)
    gradient_clip: float | None = None
    #: "best" is the epoch with the lowest validation loss.
    keep: Literal["last", "best"] = "last"

    #: "examination" fuses the views before the status loss. "image" gives each view the report's labels.
    unit: Literal["examination", "image"] = "examination"
    #: Fit a head per fold of the training and validation patients, and average them. 1 fits a single head.
    inner_folds: int = Field(default=4, ge=1)

    #: None trains no probe.
    probe: ProbeSettings | None = ProbeSettings()
    #: "robust" gives three statuses. "youden" is the paper's: present from the best Youden's J up, else absent.
    thresholds: Literal["robust", "youden"] = "robust"
    #: "cosine" is the paper's plain nearest span. "centred" adds `Bank.centred`, and heeds the side.
    retrieval: Literal["centred", "cosine"] = "centred"
    #: A word reaches the retrieval bank only if this many patients' reports use it.
    bank_min_patients: int = Field(default=3, ge=2)

    @model_validator(mode="after")
    def _check_choices_fit(self) -> Self:
        if not self.is_aligned and self.probe is None:
            raise ValueError(f"variant {self.variant} is a probe alone, so it needs `probe`.")
        if self.variant == "global" and self.loss == "status":
            raise ValueError("variant global has no concepts to give a status. Set `loss` to infonce.")
        if self.head == "cross-attention" and self.dimensions % ATTENTION_HEADS:
            raise ValueError(f"`dimensions` must be a multiple of the {ATTENTION_HEADS} attention heads.")
        return self

    @property
    def is_aligned(self) -> bool:
        """Whether images are aligned with text. Otherwise a probe reads the encoder's summary token."""
        return self.variant in ("concepts", "global")

    @property
    def is_cached(self) -> bool:
        """Whether training reads its tokens from the cache."""
        return self.augmented_views != "fresh" and self.variant != "fine-tuned"

    @property
    def folds(self) -> int:
        """The inner folds that are used. Only the weights of the small head and of probes can be averaged."""
        is_small = self.head == "pooling" and self.variant != "fine-tuned"
        return self.inner_folds if is_small and not self.imputation else 1
