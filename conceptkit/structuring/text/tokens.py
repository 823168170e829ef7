"""Words and their places in a text, in any script."""

import re
import unicodedata
from functools import lru_cache

#: Scripts written without spaces, in which each character is a token.
UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
_LETTER = rf"[^\W\d_{UNSPACED}]"
# Accents may be stored apart from their letter, and word processors leave soft hyphens inside words.
WORD = rf"{_LETTER}+(?:[\u0300-\u036f\u00ad]+{_LETTER}*)*"
#: Hyphens, apostrophes and full stops only separate tokens, so "follow-up" is "follow up".
TOKEN = re.compile(rf"{WORD}|\d+(?:[.,]\d+)*|[(（][-+－＋][)）]|[{UNSPACED},;:?/%°()，；：？、（）％]")
_UNSPACED = re.compile(f"[{UNSPACED}]")


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """Without case, accents or width.

    >>> fold("Œdème，GRÖẞE")
    'oedeme,grosse'
    """
    letters = unicodedata.normalize("NFKD", text).casefold().replace("œ", "oe").replace("æ", "ae")
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def is_unspaced(text: str) -> bool:
    """Whether a text has a character of a script that is written without spaces."""
    return _UNSPACED.search(text) is not None


def words(text: str) -> list[str]:
    """The folded words and numbers of a text. Each Chinese character is a word.

    >>> words("Épanchement de 1,5 cm, 左侧")
    ['epanchement', 'de', '1,5', 'cm', '左', '侧']
    """
    return [fold(token) for token in TOKEN.findall(text) if token[0].isalnum()]
