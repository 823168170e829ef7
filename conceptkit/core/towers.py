"""The frozen encoders of a run, each loaded once however many systems and folds use it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from conceptkit.core.cache import Cache
from conceptkit.core.encoders.hub import is_first_release
from conceptkit.core.encoders.image import ImageEncoder, ImageSettings, fastest_encoder
from conceptkit.core.encoders.text import TextEncoder, TextSettings
from conceptkit.core.encoders.tokens import ImageTokens
from conceptkit.core.images.augmentation import Augmentation
from conceptkit.core.training.devices import Hardware


@dataclass
class Towers:
    """Gives out frozen encoders that run on `hardware` and keep their outputs in `cache`.

    Example::

        Towers().text(TextSettings(), "en").embed(["No effusion."])
    """

    hardware: Hardware = field(default_factory=Hardware.detect)
    cache: Cache = field(default_factory=Cache)
    #: Whether image tokens are cached in three bits a value.
    compact: bool = False
    _images: dict[str, ImageEncoder] = field(default_factory=dict, repr=False)
    _texts: dict[tuple[TextSettings, str], TextEncoder] = field(default_factory=dict, repr=False)

    def image(self, settings: ImageSettings, augmentation: Augmentation | None = None) -> ImageTokens:
        """The source of an image encoder's tokens. To tune an encoder, make an `ImageEncoder` of your own."""
        key = self.hardware.runtime + settings.model_dump_json()
        if key not in self._images:
            self._images[key] = fastest_encoder(settings, self.hardware.runtime, self.cache)
        return ImageTokens(self._images[key], self.hardware, augmentation, self.cache, self.compact)

    def for_model(self, fingerprint: str) -> Towers:
        """The towers for a model with this stored fingerprint. One of release 0.1 is not rounded to int8."""
        if self.hardware.runtime == "onnx-int8" and is_first_release(fingerprint):
            return replace(self, hardware=self.hardware._replace(runtime="onnx-fp32"))
        return self

    def covering(self, settings: Iterable[ImageSettings]) -> list[ImageTokens]:
        """The fewest encoders that fill the cache for all `settings`: one for those that differ only in depths."""
        depths: dict[str, set[float]] = {}
        for one in settings:
            depths.setdefault(one.model_dump_json(exclude={"depths"}), set()).update(one.depths)
        return [
            self.image(ImageSettings.model_validate_json(shared).updated({"depths": sorted(wanted)}))
            for shared, wanted in depths.items()
        ]

    def text(self, settings: TextSettings, language: str) -> TextEncoder:
        """The text encoder that `settings` name, or else the default one for `language`."""
        if (settings, language) not in self._texts:
            self._texts[settings, language] = TextEncoder(settings, language, self.hardware, self.cache)
        return self._texts[settings, language]
