set(onnx_proto $<IF:$<TARGET_EXISTS:ONNX::onnx_proto>,ONNX::onnx_proto,onnx_proto>)  # its name depends on the version
outflank_library(model outflank_mcts PRIVATE hwy::hwy ${onnx_proto} protobuf::libprotobuf)
set_source_files_properties(onnx_graph.cpp PROPERTIES COMPILE_DEFINITIONS "ONNX_ML=1;ONNX_NAMESPACE=onnx")
set_source_files_properties(onnx_graph.cpp inference_graph.cpp weights.cpp options.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

# LibTorch's headers are slow to compile and bring their own fmt and protobuf. They stay in torch/, which is
# built as one translation unit.
file(GLOB torch_sources CONFIGURE_DEPENDS torch/*.cpp)
add_library(outflank_torch OBJECT ${torch_sources})
target_link_libraries(outflank_torch PRIVATE outflank_options torch)
target_compile_options(outflank_torch PRIVATE $<$<CONFIG:Release>:-O2>)
if(TARGET torch_cuda)
  target_compile_definitions(outflank_torch PRIVATE OUTFLANK_HAS_CUDA)
endif()
set_target_properties(outflank_torch PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_sources(outflank_model PRIVATE $<TARGET_OBJECTS:outflank_torch>)
target_link_libraries(outflank_model INTERFACE $<LINK_ONLY:torch>)

# With partial redundancy elimination, GCC copies every sum of the matrix kernel between registers at each step.
set_source_files_properties(quantised_evaluator.cpp PROPERTIES
  COMPILE_OPTIONS "$<$<CONFIG:Release>:-O2>;$<$<CXX_COMPILER_ID:GNU>:-fno-tree-pre>")
