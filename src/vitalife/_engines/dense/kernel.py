"""The dense engine's machine code for one rule and one vector width."""

from functools import lru_cache

from vitalife._engines.circuits import circuit_to_compile
from vitalife._engines.codegen.backend import backend
from vitalife._engines.codegen.builder import Module
from vitalife._engines.dense.packing import define_lay_out, define_packing
from vitalife._engines.dense.stepping import Stepper
from vitalife._rules import Rule


class Kernel:
    def __init__(self, phases: tuple[Rule, ...], lanes: int, has_seams: bool = False) -> None:
        # The engine's lines of three cells stand upright.
        circuits = [circuit_to_compile(rule, transposed=True) for rule in phases]
        module = Module("dense")
        Stepper(module, circuits, lanes, has_seams).define_run()
        define_packing(module, lanes)
        define_lay_out(module, lanes, circuits[0].planes)
        self._code = backend().kernels(module)
        self.lanes, self.planes = lanes, circuits[0].planes
        self.gates = max(each.gate_count for each in circuits)
        self.run, self.post = self._code.callable("run", 4), self._code.callable("post", 2)
        self.lay_out = self._code.callable("lay_out", 2)
        self.pack, self.unpack = self._code.callable("pack", 5), self._code.callable("unpack", 5)


kernel_for = lru_cache(maxsize=32)(Kernel)
