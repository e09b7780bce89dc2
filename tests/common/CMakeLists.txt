outflank_tests(common)
if(WIN32)  # it starts a POSIX shell
  set_source_files_properties(process_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
