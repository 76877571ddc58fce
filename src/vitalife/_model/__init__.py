"""A world as plain data, and what can be done with it without running it.

state            cells, rule, grid and generation
parsed_pattern   a pattern as its source gives it, and how it becomes a state
placing          where cells without a position come to lie
conversion       what becomes of the states under another rule
algebra          moving, turning, cutting and joining
random_fields    the same random cells for the same seed
"""
