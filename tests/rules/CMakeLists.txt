outflank_tests(rules outflank_records hwy::hwy)
