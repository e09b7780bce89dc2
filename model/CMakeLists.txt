# What needs LibTorch or protobuf is a library of its own: see torch/CMakeLists.txt.
outflank_library(model outflank_rules PRIVATE hwy::hwy nlohmann_json::nlohmann_json EXCEPT "^(torch|export|onnx)/")

# With partial redundancy elimination, GCC copies every sum of the matrix kernel between registers at each step.
set_source_files_properties(
  pattern/position_evaluator.cpp pattern/quantised_evaluator.cpp resnet/convolution_kernels.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O2>;$<$<CXX_COMPILER_ID:GNU>:-fno-tree-pre>")

# The MODEL `pretrained`.
embed_file(outflank_model model::pretrained_bytes ${PROJECT_SOURCE_DIR}/models/pretrained.safetensors)
