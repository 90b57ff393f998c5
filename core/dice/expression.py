"""Dice as the rules use them: damage, hit points, numbers appearing."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from core.common.errors import Malformed
from core.common.names import clip
from core.dice.evaluate import Die, Throw, evaluate
from core.dice.parser import REPEAT, Parser
from core.dice.render import render
from core.dice.tree import MAX_NUMBER, Brackets, Node, Operation, Pool, bounds, check_budget, plain, pools

_LIKE_A_RANGE = re.compile(r"[0-9]+--?[0-9]++(?!d)")


@dataclass(frozen=True, slots=True)
class Result:
    total: int
    faces: tuple[int, ...]  # every die rolled, dropped ones too


@dataclass(frozen=True, slots=True)
class Expression:
    text: str  # canonical: parses back to an equal expression, with ranges or without
    least: int
    most: int
    simple: tuple[int, int, int] | None  # count, sides and bonus, where it is just NdS+B or a constant
    tree: Node = field(repr=False, compare=False)

    def roll(self, die: Die) -> Result:
        if self.simple:
            count, sides, bonus = self.simple
            faces = tuple([die(sides) for _ in range(count)])
            return Result(sum(faces) + bonus, faces)
        throws: list[Throw] = []
        total = evaluate(self.tree, die, throws)
        return Result(total, tuple(face for throw in throws for face in throw.faces))

    def __str__(self) -> str:
        return self.text


@lru_cache(maxsize=1024)
def parse(text: str, *, ranges: bool = False) -> Expression:
    """Read dice and arithmetic. With `ranges`, a leading `2-8` is the dice that it stands for."""
    parser = Parser(text)
    if REPEAT.match(parser.text):
        raise Malformed(f"“{clip(text)}” is several rolls, and one is wanted here. To multiply, use *.")
    tree = parser.sum(ranges=ranges)
    if parser.rest.strip():
        parser.refuse()
    check_budget(tree)
    least, most = bounds(tree)
    simple = _simple(tree)
    if simple and abs(simple[2]) > MAX_NUMBER:
        raise Malformed(f"{simple[2]:,} is too big. Numbers may go up to {MAX_NUMBER:,}.")
    canonical = render(plain(*simple) if simple else tree)
    if _LIKE_A_RANGE.match(canonical):
        canonical = "+" + canonical
    if not simple and canonical != text:
        # Spelling out a range or a count adds a little, and what is stored must still be within the limits.
        Parser(canonical).sum()
    return Expression(canonical, least, most, simple, tree)


def _simple(node: Node) -> tuple[int, int, int] | None:
    if not any(pools(node)):
        return 0, 0, bounds(node)[0]
    if isinstance(node, Pool):
        return (node.count, node.sides, 0) if node.keep == node.count else None
    if isinstance(node, Brackets):
        return _simple(node.inner)
    if isinstance(node, Operation) and node.sign in "+-":
        left, right = _simple(node.left), _simple(node.right)
        if left and right and not right[0]:
            return left[0], left[1], left[2] + (right[2] if node.sign == "+" else -right[2])
        if left and right and not left[0] and node.sign == "+":
            return right[0], right[1], left[2] + right[2]
    return None


@lru_cache(maxsize=256)
def mean(dice: str) -> float:
    """Halfway between the least and the most."""
    expression = parse(dice)
    return (expression.least + expression.most) / 2
