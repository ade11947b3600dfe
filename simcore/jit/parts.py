"""A numba pipeline for functions that only other kernels call.

numba optimises every function together with all that it calls, and makes machine code for it. For a
function that is only ever linked into another, that work is thrown away, at each level of the calls.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import InlineOverloads, NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

_NEEDLESS = (InlineClosureLikes, InlineOverloads, NopythonRewrites)
"""Passes for closures and whole-array arithmetic, which no kernel has."""


class _NoEngine:
    """A code generator, but for telling the running code where its environment is: a part never runs."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        pass


class _Part(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class _Arguments(tuple[Any, ...]):
    def __str__(self) -> str:
        """numba logs this at every pass, and would spell out each field of the world."""
        return "arguments"


class PartCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        super().__init__(typing, target, library or _Part(_NoEngine(target.codegen()), "part"), *others)
        self.state.args = _Arguments(self.state.args)

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [(step, name) for step, name in pipeline.passes if step not in _NEEDLESS]
        pipeline.finalize()
        return [pipeline]
