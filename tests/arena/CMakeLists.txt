outflank_tests(arena)
