"""The dense engine: every cell in every generation, as fast as the vector units go.

kind      its entry in the registry, and what it costs
engine    when to move to a new field, and for how long to work
slabs     a field's memory; `layout` says where each cell lies
kernel    its machine code for one rule, from `stepping`, `seams` and `packing`, which find cells by `ring`
"""
