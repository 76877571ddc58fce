"""Many random fields on one grid, over a range of densities or of a chance rule's probability.

plan       which runs a sweep has, each with its seed
running    carries them out, one by one
processes  shares them out over the cores
results    the runs, and their means for each setting
files      the runs as CSV, the means as a chart
"""
