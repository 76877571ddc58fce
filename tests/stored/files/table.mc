[M2] (vita)
#R Fuse
#G 1
1 0 0 1 1
1 0 0 0 2
2 0 0 1 0
2 0 0 2 1
3 0 0 4 3
4 0 0 5 0
5 0 6 0 0
#@@RULE Fuse
#@@TABLE
#@n_states:3
#@neighborhood:vonNeumann
#@symmetries:rotate4
#@1,2,0,1,0,2
#@2,0,0,1,0,0
