outflank_tests(cli)
target_compile_definitions(cli_tests PRIVATE OUTFLANK_PROGRAM="$<TARGET_FILE:outflank>")
add_dependencies(cli_tests outflank)

# One of these two is for a program that can train, and the other for one that cannot.
if(OUTFLANK_TORCH)
  set_source_files_properties(without_torch_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  set_source_files_properties(program_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
