outflank_tests(torch outflank_selfplay torch hwy::hwy nlohmann_json::nlohmann_json)
target_compile_definitions(torch_tests PRIVATE OUTFLANK_PROGRAM="$<TARGET_FILE:outflank>")
add_dependencies(torch_tests outflank)
