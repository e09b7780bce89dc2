outflank_tests(mcts hwy::hwy)
