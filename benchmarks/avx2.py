"""Holding VITA's compiler to AVX2, so that a machine with AVX-512 runs the code of an ordinary laptop."""

#: Set by `--avx2`, and inherited by the processes that do the work.
VARIABLE = "VITA_BENCHMARK_AVX2"


def hold_compiler() -> None:
    """Call it before any code is compiled or loaded."""
    from vitalife._engines.codegen.llvm import compile_process, compiler

    features = compiler.processor_features()
    features.update(
        {name: False for name in features if name.startswith(("avx512", "avx10", "evex", "gfni"))}
    )
    triple, _, enabled = compiler.target()
    vars(compiler)["target"] = lambda: (triple, "znver3", enabled)
    # A helper process would ask the processor again.
    vars(compile_process)["object_file_from_helper"] = lambda *_: None
