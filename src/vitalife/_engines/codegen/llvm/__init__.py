"""The back end for this computer's processor: LLVM, through llvmlite.

host       the back end itself: IR in, callable code out, from the cache if it is there
kernel_ir  the builder's instructions as LLVM IR
compiler   from IR to an object file; also the program of the helper process
compile_process  running the compiler in a process of its own
"""
