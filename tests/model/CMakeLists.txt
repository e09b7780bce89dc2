outflank_tests(model hwy::hwy)
