[M2] (vita)
#R LifeHistory
#G 5
#N Glider
#O Richard Guy
1 1 1 1 0
1 0 2 0 0
1 2 0 2 1
1 2 2 2 1
1 0 0 0 2
2 4 3 2 1
2 0 0 5 0
3 6 0 0 0
3 0 0 7 0
4 8 0 0 0
4 0 0 9 0
5 0 11 0 10
