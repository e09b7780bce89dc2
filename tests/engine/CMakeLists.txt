outflank_tests(engine outflank_arena)
