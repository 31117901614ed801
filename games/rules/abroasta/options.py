"""What a table may choose about Abroasta."""

from dataclasses import dataclass, fields
from typing import Self

from games.rules.errors import Malformed
from games.rules.fields import Json, check_options, whole_number

LOWEST_LIMIT, HIGHEST_LIMIT = 10, 1000


@dataclass(frozen=True)
class Options:
    limit: int = 100
    four_of_clubs: str = "hand"

    @classmethod
    def parse(cls, data: Json) -> Self:
        options = cls(**check_options(data, [field.name for field in fields(cls)]))
        whole_number(options.limit, "limit", LOWEST_LIMIT, HIGHEST_LIMIT)
        if options.four_of_clubs not in ("hand", "hand_or_pile"):
            raise Malformed("“four_of_clubs” must be “hand” or “hand_or_pile”.")
        return options
