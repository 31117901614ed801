"""When two spellings are one name."""

import unicodedata
from functools import lru_cache

from accounts.names import tidy


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """Equal for two spellings that differ only in case, spaces or Unicode form."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return tidy(unicodedata.normalize("NFKC", folded))
