# What needs LibTorch or protobuf is a library of its own: see torch/CMakeLists.txt.
outflank_library(model outflank_rules PRIVATE hwy::hwy EXCEPT "^(torch/|export/|model.cpp)")
set_source_files_properties(weights.cpp options.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

# With partial redundancy elimination, GCC copies every sum of the matrix kernel between registers at each step.
set_source_files_properties(pattern/quantised_evaluator.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O2>;$<$<CXX_COMPILER_ID:GNU>:-fno-tree-pre>")
