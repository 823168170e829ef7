"""The frozen encoders of a run, each loaded once however many systems and folds use it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from conceptkit.core.cache import Cache
from conceptkit.core.encoders.image import ImageEncoder, ImageSettings
from conceptkit.core.encoders.text import TextEncoder, TextSettings
from conceptkit.core.encoders.tokens import ImageTokens
from conceptkit.core.images.augmentation import Augmentation
from conceptkit.core.training.devices import Hardware


@dataclass
class Towers:
    hardware: Hardware = field(default_factory=Hardware.detect)
    cache: Cache = field(default_factory=Cache)
    #: Whether image tokens are cached in three bits a value.
    compact: bool = False
    _images: dict[str, ImageEncoder] = field(default_factory=dict, repr=False)
    _texts: dict[tuple[TextSettings, str], TextEncoder] = field(default_factory=dict, repr=False)

    def image(self, settings: ImageSettings, augmentation: Augmentation | None = None) -> ImageTokens:
        key = settings.model_dump_json()
        if key not in self._images:
            self._images[key] = ImageEncoder(settings)
        return ImageTokens(self._images[key], self.hardware, augmentation, self.cache, self.compact)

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
        if (settings, language) not in self._texts:
            self._texts[settings, language] = TextEncoder(settings, language, self.hardware, self.cache)
        return self._texts[settings, language]
