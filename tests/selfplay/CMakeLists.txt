outflank_tests(selfplay)
