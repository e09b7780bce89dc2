outflank_tests(model outflank_selfplay hwy::hwy)
