outflank_tests(dataset)
