outflank_tests(rules hwy::hwy)
