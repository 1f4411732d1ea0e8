"""Running compiled code as if it were the method that it came from."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

from engine.compiler.encode import encode
from engine.compiler.surroundings import Surroundings
from engine.compiler.translate import Call
from engine.compiler.tree import FLOAT, INT, Region, local

ALIGNMENT = 64  # a cache line
START = 256  # the first address: room below it lets every array use instructions' offsets


class Instance(Protocol):
    """A WebAssembly module, running."""

    def run(self, *arguments: float) -> Any: ...

    def write(self, address: int, data: bytes | memoryview) -> None: ...

    def read(self, address: int, into: memoryview) -> None: ...


Host = Callable[[bytes], Instance]
Method = TypeVar("Method", bound=Callable[..., Any])


def compiled(method: Method, host: Host | None) -> Method:
    """The same method, faster. With no host to run WebAssembly, it is the method itself."""
    return cast(Method, Program(method, host)) if host else method


class Program:
    """Python owns the data: each call copies it in, runs, and copies back what changed.

    Compiling waits for the first call, and happens again if a constant has changed since.
    """

    def __init__(self, method: Callable[..., Any], host: Host) -> None:
        self.method, self.host = method, host
        self.types: list[str] | None = None

    def __call__(self, *arguments: float) -> Any:
        types = [FLOAT if isinstance(argument, float) else INT for argument in arguments]
        if types != self.types or not self.world.unchanged():
            self.compile(types)
        for owner, name, cell in self.world.variables.values():
            cell[0] = getattr(owner, name)
        # One crossing each way: in a browser, a crossing costs more than the copy.
        for region in self.shared:
            self.mirror[_span(region)] = region.bytes
        self.instance.write(0, self.mirror)
        result = self.instance.run(*arguments)
        self.instance.read(0, self.mirror[: self.written_size])
        for region in self.shared:
            if region.written:
                region.bytes[:] = self.mirror[_span(region)]
        for owner, name, cell in self.world.variables.values():
            setattr(owner, name, cell[0])
        return result

    def compile(self, types: list[str]) -> None:
        self.types, self.world = None, Surroundings()
        parameters = [local(type_) for type_ in types]
        body = Call(self.method, self.world).translate(parameters)

        regions = self.world.regions.values()
        kept = [region for region in regions if region.private or region.bytes.readonly]
        self.shared = [region for region in regions if region not in kept]
        self.written_size = _lay_out([region for region in self.shared if region.written], START)
        size = _lay_out([region for region in self.shared if not region.written], self.written_size)
        self.mirror = memoryview(bytearray(size))

        self.instance = self.host(encode(parameters, body, _lay_out(kept, size)))
        for region in kept:
            if not region.private:
                self.instance.write(region.address, region.bytes)
        self.types = types


def _lay_out(regions: list[Region], address: int) -> int:
    for region in regions:
        region.address = address
        address += -(-len(region.bytes) // ALIGNMENT) * ALIGNMENT
    return address


def _span(region: Region) -> slice:
    return slice(region.address, region.address + len(region.bytes))
