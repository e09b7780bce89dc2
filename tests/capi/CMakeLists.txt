outflank_tests(capi)
