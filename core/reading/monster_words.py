"""The words by which the readers of monsters know things, from `monster_words.toml` and `variants.toml`."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

from core.tables.files import load_table

Pattern = Annotated[re.Pattern[str], BeforeValidator(lambda text: re.compile(text.replace("\n", "")))]


@dataclass(frozen=True, slots=True)
class _Variants:
    leaders: frozenset[str]
    ranks: frozenset[str]
    roles: dict[str, str]
    ages: dict[str, int]


WORDS = load_table("monster_words", dict[str, Pattern])
VARIANTS = load_table("variants", _Variants)
