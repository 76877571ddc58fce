"""The engine for chaotic patterns and settling grids: small tiles, of which only those that change run.

A tile is 26x58 cells. A visit gathers a window of 32x64 cells from 2x2 tiles, takes it three generations on
in vector registers, and is left with 26x58 valid cells, three right of and below the window's corner. So
results lie on a second lattice, and each tile has two sides, one for each lattice. A step from side 0 looks
east and south and fills side 1; the next one looks west and north and fills side 0 again.

A result replaces what the same visit gave six generations before. Where the two are equal, the windows that
read it will repeat themselves as well, so only a change wakes tiles for the next step. Whatever has period
1, 2, 3 or 6 thus sleeps at no cost, and empty tiles are swept up now and then.

The tiles only ever stand at a multiple of three generations. The last one or two are computed on the way out
and not kept, so that single steps wake nothing.

Around a torus the last tiles are smaller, and in a box the windows at a wall are clipped.

    kind        its entry in the registry, with `limits` (which worlds fit) and `costs`
    engine      the engine as Python sees it
    store       the memory of a *tileset*: the record through which table code reaches all tiles
    layout      the sizes of a tile, and the fields of that record
    table       finds, adds and frees tiles
    schedule    visits the tiles that are awake, and wakes the next
    rounds      does the same when many are awake, on all cores
    conversion  moves cells in and out, with the table code of `bitmaps`, `transfer` and `assembly`
    kernels     the rule's vector code, with `generation`
"""
