add_library(preload_faults MODULE preload/faults.cpp)
target_link_libraries(preload_faults PRIVATE outflank_options ${CMAKE_DL_LIBS})

outflank_tests(training outflank_cli)
target_compile_definitions(training_tests PRIVATE
  OUTFLANK_PROGRAM="$<TARGET_FILE:outflank>" OUTFLANK_FAULTS="$<TARGET_FILE:preload_faults>")
add_dependencies(training_tests outflank preload_faults)

add_subdirectory(cluster)
