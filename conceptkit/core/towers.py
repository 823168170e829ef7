"""The frozen encoders of a run, each loaded once however many systems and folds use it."""

from dataclasses import dataclass, field

from conceptkit.core.augmentation import Augmentation
from conceptkit.core.cache import Cache
from conceptkit.core.devices import Hardware
from conceptkit.core.image_encoder import ImageEncoder, ImageSettings
from conceptkit.core.image_tokens import ImageTokens
from conceptkit.core.text_encoder import TextEncoder, TextSettings


@dataclass
class Towers:
    hardware: Hardware = field(default_factory=Hardware.detect)
    cache: Cache = field(default_factory=Cache)
    _images: dict[str, ImageEncoder] = field(default_factory=dict, repr=False)
    _texts: dict[tuple[TextSettings, str], TextEncoder] = field(default_factory=dict, repr=False)

    def image(self, settings: ImageSettings, augmentation: Augmentation | None = None) -> ImageTokens:
        key = settings.model_dump_json()
        if key not in self._images:
            self._images[key] = ImageEncoder(settings)
        return ImageTokens(self._images[key], self.hardware, augmentation, self.cache)

    def text(self, settings: TextSettings, language: str) -> TextEncoder:
        if (settings, language) not in self._texts:
            self._texts[settings, language] = TextEncoder(settings, language, self.hardware, self.cache)
        return self._texts[settings, language]
