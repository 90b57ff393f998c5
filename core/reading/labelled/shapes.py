"""How far the value of a field that is a number reaches, so that no separator need follow it."""

import re

_ASIDE = r"(?:\s?[(\[][^()\[\];]{0,60}[)\]])"
DICE = r"[0-9]*d[0-9]+(?:\s?[-+]\s?[0-9]+)?"
_NOT_A_COUNT = (
    r"(?![0-9]|[-d][0-9]|\s?(?:'|ft\b|feet\b)| (?!(?:each|and|ea|respectively|hp|at"
    r"|with)\b)(?:asleep|hidden|mounted|(?-i:[a-z]{3}|[A-Z][a-z]{2,20}s\b(?!:| [0-9]))))"
)
_ITEM = r"[0-9]+(?:\s?[x×@]\s?[0-9]+|\s?\([x×]\s?[0-9]+\))?"
_DASHED = r"[0-9]+(?:-[0-9]+){2,}"  # too many for a range
LIST = (
    rf"(?:{_DASHED}|{_ITEM}(?:(?:\s?[,/&]\s?(?:and\s)?|\sand\s| |;\s(?=[0-9]+(?:[;)]|$)))"
    rf"{_ITEM}{_NOT_A_COUNT})*)"
)
_EACH = r"(?:\s?(?:each|ea\b\.?|apiece|respectively|\(each\)))?"
_KIND = r"(?:\s?(?:asc|desc)(?:ending)?\b)?"
_AC = (
    rf"(?:[-+]?[0-9]+(?:\.[0-9]+)?(?:\s?(?:/|or\s)\s?-?[0-9]+)*|(?=\[)){_KIND}"
    rf"(?:\s?[*†‡]+)?{_ASIDE}{{0,2}}(?:\s?[*†‡]+)?"
)
HD = (
    rf"<?\s?(?:{DICE}|[0-9]*\.[0-9]+|[0-9]*[½¼⅛]|[0-9]+(?:/[0-9]+)?)\**(?:\s?(?:[-+]|to\s)\s?[0-9]+"
    r"(?:[-d][0-9]+(?:\+[0-9])?)?)?"
)

# By the kind of field. Whatever follows the value is a phrase.
SHAPES = {
    kind: re.compile(shape, re.IGNORECASE)
    for kind, shape in {
        "ac": _AC,
        "aac": _AC,
        "hd": rf"{HD}(?: / [0-9]+){{0,9}}"
        rf"(?:\s?(?:hp|hit\spoints?|points?)\b(?!:?\s?[0-9]))?\s?\**{_ASIDE}{{0,2}}\**",
        "hp": rf"(?:{DICE}|{_DASHED}|[0-9]+-[0-9]+|\({LIST}\)|{LIST}){_EACH}(?:\s?\([0-9d+ -]{{1,12}}\))?",
        "dex": rf"(?:3d6|{LIST}){_EACH}(?:\s?\([-+][0-9]\))?",
        "thac0": rf"-?[0-9]+{_ASIDE}?",
        "morale": rf"(?:(?:[a-z]+[\s-]){{1,2}}(?=\([0-9]))?(?:[0-9]+(?:-[0-9]+|%)?{_ASIDE}?|{_ASIDE})",
        "level": r"[0-9]+(?: (?:fighter|cleric|thief|magic-user|dwarf|elf|halfling)\b)?",
        "scores": r"[0-9/]+(?:[,;]?\s(?:[iwd]|c[oh]?):?\s?[0-9]+){1,6}",
        "alias": r'"[^"\n]*"',
    }.items()
}
SHAPES["save"] = re.compile(rf"D\s?[0-9]+(?:,?\s[WPBS]\s?[0-9]+){{4}}{_ASIDE}?", re.IGNORECASE)
