"""The engine for Larger than Life: running sums over a byte for each cell, in vector code.

kind      its entry in the registry
engine    keeps far-apart patterns in fields of their own, and joins and splits those
islands   which cells belong together
field     the memory of one field
seams     the runs of cells to copy beyond its edges
layout    how the kernel finds its way in that memory
kernel    generations: the seams, the part to compute, and the bounding box
rows      one generation of that part
taps      the kernel's reading of cells
"""
