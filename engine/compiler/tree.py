"""The tree that the compiler's passes share: typed expressions, close to WebAssembly's own."""

import operator
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NamedTuple

INT, FLOAT, VECTOR, NOTHING = "i32", "f64", "f32x4", ""

FOLDS: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
}
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
FOLDS |= {name: getattr(operator, name) for name in COMPARISONS}

_serials = count()


class Node(NamedTuple):
    """An operation on `args`. `detail` is a constant's value, a local, a label or a region.

    Beside arithmetic there are: const · get, set · load(index), store(index, value) ·
    do(steps…), worth its last step · if(test, then, else) · block, loop, jump.
    """

    op: str
    type: str = NOTHING
    args: tuple["Node", ...] = ()
    detail: Any = None
    lanes: int = 0  # how many numbers a vector's load or store moves

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.args


class Region:
    """The place in WebAssembly's memory that mirrors one Python buffer."""

    def __init__(self, view: memoryview, private: bool = False) -> None:
        self.format, self.itemsize = view.format, view.itemsize
        self.bytes = view.cast("B")
        self.type = FLOAT if self.format in "fd" else INT
        self.private = private  # the compiled code keeps its own, which starts as zeros
        self.written = False
        self.address = 0


def rewrite(node: Node, change: Callable[[Node], Node]) -> Node:
    """A tree with `change` applied to every node, leaves first."""
    if node.args:
        args = tuple([rewrite(arg, change) for arg in node.args])
        node = Node(node.op, node.type, args, node.detail, node.lanes)
    return change(node)


def serial() -> int:
    """A number for a new local or label, larger than any before it."""
    return next(_serials)


def const(value: float) -> Node:
    if isinstance(value, float):
        return Node("const", FLOAT, (), value)
    if not -(2**31) <= value < 2**31:
        raise TypeError(f"{value} does not fit in 32 bits; make it a float")
    return Node("const", INT, (), int(value))


def local(type_: str) -> Node:
    return Node("get", type_, (), serial())


def put(variable: Node, value: Node) -> Node:
    return Node("set", NOTHING, (value,), variable)


def do(*steps: Node) -> Node:
    return steps[0] if len(steps) == 1 else Node("do", steps[-1].type if steps else NOTHING, steps)


def when(test: Node, then: Node, otherwise: Node | None = None) -> Node:
    return Node("if", then.type, (test, then, otherwise or do()))


def as_float(node: Node) -> Node:
    if node.type == FLOAT:
        return node
    return const(float(node.detail)) if node.op == "const" else Node("float", FLOAT, (node,))


def load(region: Region, index: Node) -> Node:
    return Node("load", region.type, (index,), region)


def store(place: Node, value: Node) -> Node:
    return Node("store", NOTHING, (*place.args, fitted(value, place.type)), place.detail)


def fitted(value: Node, type_: str) -> Node:
    if value.type == FLOAT and type_ == INT:
        raise TypeError("a float is used where whole numbers are; start as 0.0, or call int()")
    return as_float(value) if type_ == FLOAT else value


def as_int(value: Node) -> Node:
    if value.op == "const":
        return const(int(value.detail))
    return value if value.type == INT else Node("int", INT, (value,))


def choose(test: Node, then: Node, otherwise: Node) -> Node:
    if then.type != otherwise.type:
        then, otherwise = as_float(then), as_float(otherwise)
    if test.op == "const":
        return then if test.detail else otherwise
    return when(test, then, otherwise)


def extreme_of(choice: Node) -> str | None:
    """Gives "max" or "min" for an `if` that only picks the larger, or smaller, of two floats."""
    test, *sides = choice.args
    if choice.type == FLOAT and list(test.args) == sides:
        return {"gt": "max", "lt": "min"}.get(test.op)
    return None


def binary(op: str, left: Node, right: Node) -> Node:
    """Arithmetic or a comparison, with Python's rules for mixing whole numbers and floats."""
    if op == "div" or left.type != right.type:
        left, right = as_float(left), as_float(right)
    if left.op == right.op == "const" and (op != "div" or right.detail):
        return const(FOLDS[op](left.detail, right.detail))
    if right.op == "const" and (op, right.detail) in (("mul", 1), ("add", 0)):
        return left
    return Node(op, INT if op in COMPARISONS else left.type, (left, right))


def split_index(index: Node) -> tuple[Node, int]:
    """An index as the part that must be worked out, and the constant that is added to it."""
    if index.op == "const":
        return const(0), index.detail
    if index.op == "add" and index.args[1].op == "const":
        start, ahead = split_index(index.args[0])
        return start, ahead + index.args[1].detail
    return index, 0


def while_loop(test: Node, body: Node) -> Node:
    label = serial()
    return Node("loop", NOTHING, (when(test, do(body, Node("jump", detail=label))),), label)


def count_to(counter: Node, stop: Node, step: int, body: Node) -> Node:
    """Repeat `body` as `counter` goes from its present value towards `stop`."""
    advance = put(counter, binary("add", counter, const(step)))
    return while_loop(binary("lt" if step > 0 else "gt", counter, stop), do(body, advance))
