include(GoogleTest)

add_library(test_support INTERFACE)
target_link_libraries(test_support INTERFACE outflank_options GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support INTERFACE OUTFLANK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# GoogleTest's macros are slow to optimise, and the libraries do the heavy work.
target_compile_options(test_support INTERFACE $<$<CONFIG:Release>:-O1>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)  # they link the objects' plain code: see cmake/Optimisation.cmake
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
  target_link_options(test_support INTERFACE -fno-lto)
endif()

# outflank_tests(FOLDER USES...): the program FOLDER_tests, from the sources of the calling folder.
function(outflank_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE $<TARGET_NAME_IF_EXISTS:outflank_${folder}> test_support ${ARGN})
  # One translation unit a folder parses GoogleTest once, so helpers' names must differ within a folder.
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()

if(NOT OUTFLANK_TEST_FOLDERS)  # a preset may name fewer
  set(OUTFLANK_TEST_FOLDERS ${folders} threads)
endif()
foreach(folder IN LISTS OUTFLANK_TEST_FOLDERS)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
