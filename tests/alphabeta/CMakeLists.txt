outflank_tests(alphabeta outflank_records hwy::hwy)
