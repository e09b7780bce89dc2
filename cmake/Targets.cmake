add_library(outflank_options INTERFACE)
target_include_directories(outflank_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(outflank_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-sign-compare -Wno-missing-field-initializers -fno-math-errno -fno-trapping-math
  $<$<BOOL:${OUTFLANK_WERROR}>:-Werror>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # POPCNT and SSE4.2 are assumed. Highway picks anything newer at run time, from the targets left here.
  if(NOT ZIG)  # zig.cmake names the processor in zig's words
    target_compile_options(outflank_options INTERFACE -march=x86-64-v2)
  endif()
  # GCC would clear each new tree node with `rep stos`, which is slow to start.
  target_compile_options(outflank_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-mstringop-strategy=libcall>)
  target_compile_definitions(outflank_options INTERFACE HWY_WANT_AVX3_DL
    "HWY_DISABLED_TARGETS=((HWY_AVX3_DL-1)|HWY_SSE4)")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # The kernels keep vectors in arrays and lay weights out by their width, and SVE's vectors have no size at
  # compile time. Every processor with SVE also has NEON, nearly always of the same width.
  target_compile_definitions(outflank_options INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()

# outflank_library(NAME USES... [PRIVATE USES...] [EXCEPT REGEX]): the library outflank_NAME, from the sources
# of this folder and its subfolders, but for those whose relative path matches REGEX.
#
# Most of a small file's time goes on its headers, so a library compiles as one file, and its helpers' names must
# differ. Highway's sources include themselves, and stay apart.
function(outflank_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCEPT "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCEPT})
  endif()
  add_library(outflank_${name} STATIC ${sources})
  target_link_libraries(outflank_${name} PUBLIC outflank_options ${arg_UNPARSED_ARGUMENTS})
  set_target_properties(outflank_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes_itself REGEX "HWY_TARGET_INCLUDE")
    if(includes_itself)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()
