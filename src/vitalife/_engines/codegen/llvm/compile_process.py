"""Compiling in a process of its own, which neither blocks this one's compiler nor delays its end."""

from vitalife._engines.codegen.llvm import compiler
from vitalife._engines.codegen.lock import compiler_lock
from vitalife._support.helper_process import start_python
from vitalife._support.system import can_start_python

#: Every object file begins with one of these: ELF (Linux, and for LLVM also Windows) or Mach-O.
_SIGNATURES = (b"\x7fELF", b"\xcf\xfa\xed\xfe")


def object_file_from_helper(ir: str, optimise: bool) -> bytes | None:
    """None if there can be no helper, or it has failed."""
    if not can_start_python():
        return None
    content = ir.encode()
    try:
        with compiler_lock():  # A fork at this moment would keep the helper's end of the pipes open.
            helper = start_python(compiler.__file__)
        with helper:
            assert helper.stdin is not None
            assert helper.stdout is not None
            helper.stdin.write(b"%d %d\n%b" % (optimise, len(content), content))
            helper.stdin.flush()
            result = helper.stdout.read()
            succeeded = helper.wait() == 0
    except OSError:
        return None
    return result if succeeded and result.startswith(_SIGNATURES) else None
