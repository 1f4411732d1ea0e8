"""From the tree to a WebAssembly module that exports `run` and `memory`, and imports nothing."""

import struct
from collections.abc import Sequence

from engine.compiler.tree import (
    FLOAT,
    INT,
    NOTHING,
    VECTOR,
    Node,
    binary,
    const,
    extreme_of,
    split_index,
)

PAGE = 65536
TYPES = {INT: b"\x7f", FLOAT: b"\x7c", VECTOR: b"\x7b", NOTHING: b"\x40"}
END = b"\x0b"
SPREAD = -1  # in place of a count of lanes: one number, read into them all


def _table(**codes: str) -> dict[str, bytes]:
    return {name: bytes.fromhex(code) for name, code in codes.items()}


# Instructions, by the type of their first operand.
OPCODES = {
    INT: _table(add="6a", sub="6b", mul="6c", float="b7")
    | _table(eq="46", ne="47", lt="48", gt="4a", le="4c", ge="4e"),
    FLOAT: _table(add="a0", sub="a1", mul="a2", div="a3", sqrt="9f", round_down="9c")
    | _table(eq="61", ne="62", lt="63", gt="64", le="65", ge="66", int="fc02", splat="b6 fd13")
    # (n + 1023) << 52 read as a float, and the reverse.
    | _table(power_of_two="fc06 42ff07 7c 4234 86 bf", exponent="bd 4234 88 42ff07 7d b9"),
    VECTOR: _table(add="fde401", sub="fde501", mul="fde601", div="fde701", sqrt="fde301")
    | _table(eq="fd41", ne="fd42", lt="fd43", gt="fd44", le="fd45", ge="fd46")
    | _table(max="fdeb01", min="fdea01")
    # Adding 2²³ + 127 leaves n + 127 in the low bits, to be shifted up into the exponent.
    | _table(round_down="fd68", blend="fd52", power_of_two="437f00004b fd13 fde401 4117 fdab01"),
}
# Only vectors have a max and a min that treat NaN as Python's do.
EXTREMES = _table(max="fdf701", min="fdf601")
# By a buffer's format and the lanes moved: the code before the address's offset, and after it.
LOADS = {
    **{("f", 0): "2a|bb", ("d", 0): "2b|", ("i", 0): "28|", ("B", 0): "2d|"},
    **{("f", 4): "fd00|", ("f", 2): "fd5d|", ("f", 1): "fd5c|", ("f", SPREAD): "fd09|"},
    **{("B", lanes): "fd5c|fd8901 fda901 fdfa01" for lanes in (4, 2, 1)},
}
STORES = {
    **{("f", 0): "b638|", ("d", 0): "39|", ("i", 0): "36|", ("B", 0): "3a|"},
    **{("f", 4): "fd0b|", ("f", 2): "fd5b|00", ("f", 1): "fd5a|00"},
}


def leb128(value: int) -> bytes:
    """A signed whole number, seven bits a byte. It also serves where none can be negative."""
    out = bytearray()
    while not -64 <= value < 64:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    out.append(value & 0x7F)
    return bytes(out)


def _sized(content: bytes) -> bytes:
    return leb128(len(content)) + content


def _listed(items: Sequence[bytes]) -> bytes:
    return leb128(len(items)) + b"".join(items)


class Encoder:
    """Writes one function's instructions."""

    def __init__(self, parameters: Sequence[Node]) -> None:
        self.code = bytearray()
        self.locals = {parameter: leb128(at) for at, parameter in enumerate(parameters)}
        self.labels: list[int | None] = []

    def slot(self, variable: Node) -> bytes:
        if variable not in self.locals:
            self.locals[variable] = leb128(len(self.locals))
        return self.locals[variable]

    def write(self, node: Node) -> None:
        op, type_, args, detail, _lanes = node
        if op == "get":
            self.code += b"\x20" + self.slot(node)
        elif op == "const":
            self.code += (
                b"\x41" + leb128(detail) if type_ == INT else b"\x44" + struct.pack("<d", detail)
            )
        elif op in ("load", "store"):
            self.access(node)
        elif op == "splat" and args[0].op == "load" and args[0].detail.format == "f":
            self.access(args[0]._replace(lanes=SPREAD))
        elif op in ("block", "loop"):
            self.nested(b"\x02" if op == "block" else b"\x03", node, *args)
        elif op == "if" and type_ and all(side.op in ("get", "const") for side in args[1:]):
            self.choose(node)
        elif op == "if":
            self.write(args[0])
            self.nested(b"\x04", node, args[1], Node("else"), args[2])
        else:
            for arg in args:
                self.write(arg)
            self.code += self.opcode(node)

    def opcode(self, node: Node) -> bytes:
        match node.op:
            case "do":
                return b""
            case "set":
                return b"\x21" + self.slot(node.detail)
            case "else":
                return b"\x05"
            case "jump":
                return b"\x0c" + leb128(self.labels[::-1].index(node.detail))
            case "lane":
                return b"\xfd\x1f" + bytes([node.detail]) + b"\xbb"
        return OPCODES[node.args[0].type][node.op]

    def choose(self, node: Node) -> None:
        """Pick between two ready values with no branch, which a processor might guess wrongly."""
        test, then, otherwise = node.args
        if extreme := extreme_of(node):
            for side in (otherwise, then):
                self.write(side)
                self.code += b"\xfd\x14"  # into both lanes of an f64x2
            self.code += EXTREMES[extreme] + b"\xfd\x21\0"
        else:
            for part in (then, otherwise, test):
                self.write(part)
            self.code += b"\x1b"

    def nested(self, opening: bytes, node: Node, *steps: Node) -> None:
        self.code += opening + TYPES[node.type]
        self.labels.append(node.detail)
        for step in steps:
            self.write(step)
        self.labels.pop()
        self.code += END

    def access(self, node: Node) -> None:
        region, (index, ahead) = node.detail, split_index(node.args[0])
        # A constant part of the index is free as the instruction's own offset. That addition
        # does not wrap round, so what is left must not fall below address 0.
        if not 0 <= (offset := ahead * region.itemsize) <= region.address:
            index, offset = node.args[0], 0
        scaled = binary("mul", index, const(region.itemsize))
        self.write(binary("add", scaled, const(region.address)))
        if node.op == "store":
            self.write(node.args[1])
        codes = STORES if node.op == "store" else LOADS
        before, after = codes[region.format, node.lanes].split("|")
        self.code += bytes.fromhex(before) + b"\0" + leb128(offset) + bytes.fromhex(after)


def encode(parameters: Sequence[Node], body: Node, memory_size: int) -> bytes:
    encoder = Encoder(parameters)
    encoder.write(body)
    declared = [b"\x01" + TYPES[variable.type] for variable in encoder.locals][len(parameters) :]
    signature = b"\x60" + _listed([TYPES[parameter.type] for parameter in parameters])
    signature += _listed([TYPES[body.type]] if body.type else [])
    sections = {
        1: [signature],
        3: [b"\0"],  # one function, of that signature
        5: [b"\0" + leb128(memory_size // PAGE + 1)],
        7: [_sized(b"run") + b"\0\0", _sized(b"memory") + b"\x02\0"],
        10: [_sized(_listed(declared) + encoder.code + END)],
    }
    parts = (bytes([number]) + _sized(_listed(items)) for number, items in sections.items())
    return b"\0asm\x01\0\0\0" + b"".join(parts)
