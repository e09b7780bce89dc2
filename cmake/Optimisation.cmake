# All the code is built at CMake's -O3. The linker keeps any one copy of an inline function, so a file that was
# optimised less could slow every other.

# Link-time optimisation, unless -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=OFF asks for quick links.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  if(NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION AND CMAKE_BUILD_TYPE STREQUAL Release)
    include(CheckIPOSupported)
    check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION LANGUAGES CXX)
  endif()
  # Each such link takes as long as compiling the core. So the objects also hold plain code, for the tests.
  if(OUTFLANK_TESTS)
    list(TRANSFORM CMAKE_CXX_COMPILE_OPTIONS_IPO REPLACE -fno-fat-lto-objects -ffat-lto-objects)
  endif()
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15)  # a link then redoes only what has changed
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lto-cache)
    list(APPEND CMAKE_CXX_LINK_OPTIONS_IPO -flto-incremental=${PROJECT_BINARY_DIR}/lto-cache)
  endif()
endif()

# skip_link_time_optimisation(TARGETS...): for libraries that only call the core, and that are slow to compile.
function(skip_link_time_optimisation)
  set_target_properties(${ARGN} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
endfunction()
