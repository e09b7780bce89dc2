# The core's libraries are the system's if it has them, and are otherwise downloaded and linked statically.
# -DFETCHCONTENT_SOURCE_DIR_<NAME>=FOLDER names a copy to use in place of a download.
include(FetchContent)

# download(NAME URL SHA256): sets NAME_SOURCE_DIR. The library's own CMake files are not run.
macro(download name url sha256)
  message(STATUS "No suitable ${name} is installed, so taking its source")
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
endmacro()

function(header_library target folder)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${folder})
  target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()

find_package(Threads REQUIRED)

find_package(fmt 9 QUIET)
if(NOT fmt_FOUND)
  download(fmt https://github.com/fmtlib/fmt/archive/12.1.0.tar.gz
    ea7de4299689e12b6dddd392f9896f08fb0777ac7168897a244a6d6085043fea)
  header_library(fmt::fmt ${fmt_SOURCE_DIR}/include FMT_HEADER_ONLY)
endif()

find_package(nlohmann_json 3.11 QUIET)
if(NOT nlohmann_json_FOUND)
  download(json https://github.com/nlohmann/json/archive/v3.12.0.tar.gz
    4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187)
  header_library(nlohmann_json::nlohmann_json ${json_SOURCE_DIR}/include)
endif()

find_package(CLI11 2.1 QUIET)
if(OUTFLANK_PROGRAM AND NOT CLI11_FOUND)
  download(cli11 https://github.com/CLIUtils/CLI11/archive/v2.7.2.tar.gz
    46eef3101da70852ec7af026e09d485ccee81813331c8c6052d39344443b83da)
  header_library(CLI11::CLI11 ${cli11_SOURCE_DIR}/include)
endif()

# conda-forge's headers come without a CMake package. This one came with 1.80, which is new enough.
find_path(BOOST_HEADERS boost/process/v2/process.hpp)
if(NOT BOOST_HEADERS)
  download(boost https://archives.boost.io/release/1.91.0/source/boost_1_91_0.tar.bz2
    de5e6b0e4913395c6bdfa90537febd9028ea4c0735d2cdb0cd9b45d5f51264f5)
  set(BOOST_HEADERS ${boost_SOURCE_DIR})
endif()

find_package(hwy 1.0.3 QUIET)
if(NOT hwy_FOUND)
  download(highway https://github.com/google/highway/archive/refs/tags/1.4.0.tar.gz
    e72241ac9524bb653ae52ced768b508045d4438726a303f10181a38f764a453c)
  foreach(part CONTRIB EXAMPLES INSTALL TESTS)
    option(HWY_ENABLE_${part} "" OFF)
  endforeach()
  add_subdirectory(${highway_SOURCE_DIR} ${highway_BINARY_DIR} EXCLUDE_FROM_ALL SYSTEM)
  add_library(hwy::hwy ALIAS hwy)
endif()

find_package(ZLIB QUIET)
if(NOT ZLIB_FOUND)
  download(zlib https://zlib.net/fossils/zlib-1.3.2.tar.gz
    bb329a0a2cd0274d05519d61c667c062e06990d72e125ee2dfa8de64f0119d16)
  file(GLOB sources ${zlib_SOURCE_DIR}/*.c)
  list(FILTER sources EXCLUDE REGEX "/gz[a-z]*\\.c$")
  add_library(zlib STATIC ${sources})
  target_include_directories(zlib SYSTEM PUBLIC ${zlib_SOURCE_DIR})
  set_target_properties(zlib PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_library(ZLIB::ZLIB ALIAS zlib)
endif()

find_package(GTest QUIET)
if(OUTFLANK_TESTS AND NOT TARGET GTest::gmock)
  download(googletest https://github.com/google/googletest/archive/refs/tags/v1.17.0.tar.gz
    65fab701d9829d38cb77c14acdc431d2108bfdbf8979e40eb8ae567edf10b27c)
  option(INSTALL_GTEST "" OFF)
  add_subdirectory(${googletest_SOURCE_DIR} ${googletest_BINARY_DIR} EXCLUDE_FROM_ALL SYSTEM)
endif()

if(OUTFLANK_TORCH)
  find_package(spdlog REQUIRED)
  find_package(yaml-cpp REQUIRED)
  if(NOT TARGET yaml-cpp::yaml-cpp)  # its name before version 0.8
    add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
  endif()

  # ONNX and Torch both look for Protobuf, and clash unless it has been found already.
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    find_package(Protobuf REQUIRED)
  endif()
  find_package(ONNX REQUIRED)
  find_package(Torch REQUIRED)
  if(TARGET caffe2::mkl)  # it guesses at folders such as /lib/intel64, which would join the program's search path
    set_property(TARGET caffe2::mkl PROPERTY INTERFACE_LINK_DIRECTORIES "")
  endif()
endif()
