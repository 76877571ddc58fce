"""HashLife: the engine for regular patterns on the infinite grid.

A leaf is a small square, and a node of level k is 2x2 nodes of level k - 1 (level 0: leaves). Equal ones are
stored once and named by a 32-bit number; 0 is the empty one of every level. A node remembers its *result*:
its centre half, a quarter of its side in generations later. At level 1 the rule's kernel computes that.
Above, it comes from nine overlapping parts one level down, and then four made of their results.

The textbook recursion waits for memory at every lookup. This one takes a *batch* of nodes down a level
together, so hundreds of lookups overlap and each vector lane has a node. Its state is one frame per level,
which lets it pause anywhere: for the clock, for a larger table, or to collect garbage. On several threads,
each *worker* has frames of its own, and all share the tables.

| Module           | Job                                                             |
|------------------|-----------------------------------------------------------------|
| `kind`           | its entry in the registry                                       |
| `engine`         | which steps to take, and for how long to work                   |
| `leap`           | one step of any length, and the tags of its parts               |
| `workers`        | the workers as Python sees them, and their threads              |
| `team_size`      | how many of them to use                                         |
| `descent`        | the recursion                                                   |
| `frames`         | the layout of a worker and its frames                           |
| `sharing`        | how workers hand lists to each other                            |
| `node_kernels`   | the keys of parts and the search for them, in vectors           |
| `kernel`         | what is asked of the rule on nodes of level 1                   |
| `circuit_kernel` | that for a circuit, with leaves of 16x16 cells in planes        |
| `tree_kernel`    | that for a decision tree, with leaves of 4x4 bytes              |
| `lanes`          | from scattered records to vectors                               |
| `store`          | nodes and leaves within the memory cap; from and to a `Tree`    |
| `table`          | a hash table as Python sees it                                  |
| `pages`          | the memory under it, on each system                             |
| `arena`          | the same in a browser                                           |
| `lookup`         | the layout of records, and finding and adding them              |
| `indexing`       | making and growing an index                                     |
| `collector`      | dropping what was used least recently                           |
"""
