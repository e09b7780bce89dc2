outflank_tests(cli)
target_compile_definitions(cli_tests PRIVATE OUTFLANK_PROGRAM="$<TARGET_FILE:outflank>")
add_dependencies(cli_tests outflank)
