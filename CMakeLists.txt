cmake_minimum_required(VERSION 3.25)
project(Outflank VERSION 0.1.0 LANGUAGES C CXX)

option(OUTFLANK_TORCH "Build the parts that need LibTorch, the program among them" ON)
option(OUTFLANK_TESTS "Build the tests" ON)
option(OUTFLANK_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Configs.cmake)

# One library a folder. Each uses only those before it.
set(folders common rules records model mcts alphabeta selfplay engine arena)
if(OUTFLANK_TORCH)
  list(APPEND folders model/torch report training cli)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

if(OUTFLANK_TORCH)
  include(cmake/Install.cmake)
endif()

if(OUTFLANK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
