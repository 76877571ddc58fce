"""Where a pattern occurs in a world, and whether two worlds have one shape.

matches       `Match` and `Matches`, the answer, and `find`, which gives it
substitution  puts another pattern in the place of each match
canonical     one standard position for all shifted, turned and mirrored copies of a world
poses         the orientation and phase of an object in a census
search        tries every live cell as the first of a match, once for each distinct neighbourhood
isolation     the places around a match that must be empty
squares       cuts a tree into the distinct squares that have distinct surroundings
seams         copies of the cells that stand beyond a grid's joined edges
forms         a pattern's phases, and each of them in each orientation
"""
