outflank_tests(engine)
