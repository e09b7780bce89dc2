# Every part that runs threads, LibTorch's aside, in one small program: the `races` preset builds no other.
outflank_tests(threads outflank_arena outflank_selfplay)
