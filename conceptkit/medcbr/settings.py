"""MedCBR's settings. The defaults are our model; the paper's and the comparisons are in templates/presets."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from conceptkit.core.encoders.image import ImageSettings
from conceptkit.core.encoders.text import TextSettings
from conceptkit.core.images.augmentation import Augmentation
from conceptkit.core.settings import Settings
from conceptkit.core.training.loop import Schedule
from conceptkit.medcbr.data.lesions import ZONES

Pooling = Literal["summary", "mean", "inside", "rim", "behind"]


class Tower(Settings):
    """The image encoder, and how much of it learns."""

    #: A hub name or a folder.
    name: str = "facebook/dinov2-small"
    size: int = Field(default=224, ge=16, le=2048)
    #: Use an open_clip model whole: its projected image embedding, and its own text tower for the reports.
    clip: bool = False
    #: How many of the last blocks learn. With none, every image is encoded once and cached.
    tune: Annotated[int, Field(ge=0)] | Literal["all"] = 0
    learning_rate: float = Field(default=1e-5, gt=0)
    #: The most images in a step while it is tuned, which bounds the memory.
    batch_size: int = Field(default=32, gt=1)
    #: Compile the blocks while they are tuned. It needs a C++ compiler, and only a long training repays it.
    compile: bool = False
    #: Otherwise a comparison is run only where its encoder is on disk already.
    download: bool = True


class Framing(Settings):
    """What the encoder is shown, and how its tokens become one vector."""

    #: The side of each crop, as a multiple of the lesion's longer side or else of the image's.
    scales: list[Annotated[float, Field(gt=0, le=8)]] = Field(default=[1.0], min_length=1)
    #: As shares of the encoder's blocks.
    depths: list[Annotated[float, Field(gt=0, le=1)]] = Field(default=[1.0], min_length=1)
    pooling: list[Pooling] = Field(default=["summary"], min_length=1)
    #: Keep each pool's standard deviation, which describes its texture, beside its mean.
    spread: bool = False
    #: The weight of the lesion's measurements beside the tokens.
    measurements: float = Field(default=0, ge=0)
    #: Augmented copies whose features are averaged with the image's own. Only for a frozen encoder.
    copies: int = Field(default=0, ge=0, le=32)


class Head(Settings):
    """The layers between the features and the diagnosis."""

    #: Standardise the features and keep so many principal components; None takes them as they are.
    components: int | None = Field(default=256, gt=0)
    #: A learnt change of the features that all losses share. Through it reports reach a frozen encoder's heads.
    shared: bool = True
    adapters: Literal["linear", "two_layer"] = "linear"
    #: What teaches the concepts: their `labels`, CLIP's `similarity` to their names, or nothing, since
    #: they are fixed to the names' `text` embeddings.
    concepts: Literal["labels", "similarity", "text"] = "labels"
    #: The diagnosis reads the `concepts`, the `image`, or is the `sum` of both.
    diagnosis: Literal["sum", "concepts", "image"] = "sum"
    #: In training it reads the `true` concepts, the predicted ones `joint`ly, or `both`, and so learns to work
    #: with and without corrections. `post_hoc` reads their scores, and a residual learns only what they leave.
    coupling: Literal["both", "true", "joint", "post_hoc"] = "both"
    #: Never let a concept's weight lean against the guideline.
    guided: bool = True
    #: The log-odds that a guided weight is expected to have, per unit of weight in a written guideline.
    guideline_prior: float = Field(default=0.5, ge=0)
    #: Prior variances of the weights from features to concepts, from features to the diagnosis, and from
    #: concepts to the diagnosis. Smaller is more regular; None leaves them free.
    concept_variance: float | None = Field(default=10, gt=0)
    residual_variance: float | None = Field(default=2, gt=0)
    bottleneck_variance: float | None = Field(default=0.3, gt=0)
    #: An L1 penalty on the weights from concepts to the diagnosis.
    sparsity: float = Field(default=0, ge=0)


class Losses(Settings):
    """The weight of each loss, and the temperature of the contrast with reports."""

    contrast: float = Field(default=0.1, ge=0)
    diagnosis: float = Field(default=1, gt=0)
    concepts: float = Field(default=1, ge=0)
    temperature: float = Field(default=0.07, gt=0)


class MedCBRSettings(Schedule):
    """All that `--set` can change about MedCBR's training.

    >>> MedCBRSettings().updated({"epochs": 10, "image.tune": 2}).image.tune
    2
    """

    #: `zero_shot` asks the language model for the diagnosis, and `readers` takes the table's `category`.
    kind: Literal["model", "zero_shot", "readers"] = "model"
    #: A built-in name, a YAML or text file, or `derived`. Unless given: the schema's own, or else derived.
    guideline: str | None = None
    #: Of two labels, the one that `probability` refers to. Unless given: the guideline's last, or the rarer.
    positive: str | None = None
    #: `auto` crops to the lesion where the table has masks or boxes.
    region: Literal["auto", "lesion", "whole"] = "auto"
    image: Tower = Tower()
    text: TextSettings = TextSettings()
    lesion: Framing = Framing(
        scales=[1.3, 2.2],
        depths=[0.5, 0.75],
        pooling=["inside", "rim", "behind"],
        spread=True,
        measurements=0.5,
        copies=1,
    )
    whole: Framing = Framing(scales=[1.0, 0.7])
    #: The depth of the patches among which the model learns to find a lesion itself; None skips that.
    #: Only for whole images, two classes and a frozen encoder.
    focus: Annotated[float, Field(gt=0, le=1)] | None = 0.5
    augmentation: Augmentation = Augmentation(flip=1)
    head: Head = Head()
    losses: Losses = Losses()
    epochs: int = Field(default=6, gt=0)
    #: In examinations, of all ranks together.
    batch_size: int = Field(default=1024, gt=0)
    learning_rate: float = Field(default=0.3, gt=0)
    gradient_clip: float | None = None
    #: Passes over the training set in one epoch, which spares small sets the cost of validating after each.
    passes: int = Field(default=10, gt=0)
    #: Calibrate by cross-validation over the training and validation patients, then train on all of them.
    #: Otherwise, and with a tuned encoder, the validation patients calibrate and choose the best epoch.
    refit: bool = True
    #: `robust` fits three statuses and tests each concept against chance. `fixed` calls present from 0.5 up.
    thresholds: Literal["robust", "fixed"] = "robust"
    #: Of two classes, the share of positive cases that must be diagnosed or at least not ruled out.
    #: Unless given: 0.95 for a lesion that someone has found, and 0.92 for whole images, many of which are normal.
    diagnosis_sensitivity: Annotated[float, Field(gt=0, lt=1)] | None = None
    #: `auto` has reports written by the language model, where there is one.
    enrichment: Literal["auto", "embedded"] = "auto"
    #: How test cases are explained for scoring. `ungrounded` is a language model without guideline or verifier.
    reasoning: Literal["none", "verified", "ungrounded"] = "verified"

    @model_validator(mode="after")
    def _check_parts_fit(self) -> Self:
        if self.whole.measurements or set(self.whole.pooling) & set(ZONES):
            raise ValueError("key 'whole': zones and measurements need a lesion. Set them under `lesion`.")
        if self.image.clip and any(
            view.pooling != ["summary"] or view.spread for view in (self.lesion, self.whole)
        ):
            raise ValueError(
                "key 'image.clip' gives one embedding. Use `pooling: [summary]` and no `spread`."
            )
        if self.head.concepts != "labels" and not self.image.clip:
            raise ValueError("key 'head.concepts': concepts without labels need `image.clip`.")
        is_bare = all(len(view.scales) == 1 and not view.measurements for view in (self.lesion, self.whole))
        if self.head.concepts != "labels" and not is_bare:
            raise ValueError(
                "key 'head.concepts': concepts without labels need one scale and no measurements."
            )
        if self.head.concepts == "text" and (self.head.components or self.head.adapters != "linear"):
            raise ValueError("key 'head.concepts': `text` needs linear adapters and `components: null`.")
        return self

    @property
    def needs_llm(self) -> bool:
        return self.kind == "zero_shot" or self.reasoning == "ungrounded"

    @property
    def refits(self) -> bool:
        return self.refit and not self.image.tune

    @property
    def view(self) -> Framing:
        return self.lesion if self.region == "lesion" else self.whole

    @property
    def focus_depths(self) -> list[float]:
        """`focus`, unless the region or the encoder rules it out."""
        is_possible = self.region != "lesion" and not (self.image.tune or self.image.clip)
        return [self.focus] if self.focus and is_possible else []

    @property
    def encoder(self) -> ImageSettings:
        """One pass through it gives both the view's tokens and the patches to search."""
        depths = sorted({*self.view.depths, *self.focus_depths})
        return ImageSettings(name=self.image.name, size=self.image.size, depths=depths)
