# The library outflank_onnx, which runs .onnx models if ONNX Runtime is installed, and otherwise says that it is not.
option(OUTFLANK_ONNXRUNTIME "Run .onnx models, if ONNX Runtime is installed" ON)

# conda-forge's package has no CMake files, and its headers are deeper than in other builds.
find_path(ONNXRUNTIME_HEADERS onnxruntime_cxx_api.h PATH_SUFFIXES onnxruntime onnxruntime/core/session)
find_library(ONNXRUNTIME_LIBRARY onnxruntime)

if(OUTFLANK_ONNXRUNTIME AND ONNXRUNTIME_HEADERS AND ONNXRUNTIME_LIBRARY)
  add_library(outflank_onnx STATIC onnx_model.cpp)
  target_include_directories(outflank_onnx SYSTEM PRIVATE ${ONNXRUNTIME_HEADERS})
  target_link_libraries(outflank_onnx PRIVATE ${ONNXRUNTIME_LIBRARY})
else()
  message(STATUS "Building without ONNX Runtime, so .onnx files cannot play")
  add_library(outflank_onnx STATIC without_runtime.cpp)
endif()
target_link_libraries(outflank_onnx PUBLIC outflank_model)
