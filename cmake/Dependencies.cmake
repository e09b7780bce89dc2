find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(hwy REQUIRED)
find_path(BOOST_HEADERS boost/tokenizer.hpp REQUIRED)  # conda-forge's headers come without a CMake package
if(OUTFLANK_PROGRAM)
  find_package(CLI11 REQUIRED)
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
