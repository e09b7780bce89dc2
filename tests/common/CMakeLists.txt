outflank_tests(common)
