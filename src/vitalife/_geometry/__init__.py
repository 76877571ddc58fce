"""Where cells can be.

rect           rectangles of cells
region         a rectangle as users give it
grid           the size of a world and how its edges join
grid_text      reading a grid, in our own spelling and in Golly's
orientations   the turns and mirror images of squares and hexagons
"""
