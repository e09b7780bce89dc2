# The library outflank_torch: model/torch/ and model/export/.

# LibTorch's headers are slow to compile and bring their own fmt and protobuf. They stay in this folder, which
# is built as one translation unit.
set(without_headers backend.cpp device.cpp fast_path.cpp learner.cpp)
file(GLOB_RECURSE torch_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM torch_sources ${without_headers})
add_library(outflank_torch_objects OBJECT ${torch_sources})
target_link_libraries(outflank_torch_objects PRIVATE outflank_options torch)
if(TARGET torch_cuda)
  target_compile_definitions(outflank_torch_objects PRIVATE OUTFLANK_HAS_CUDA)
endif()
set_target_properties(outflank_torch_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

file(GLOB export_sources CONFIGURE_DEPENDS ../export/*.cpp)
set_source_files_properties(${export_sources} PROPERTIES COMPILE_DEFINITIONS "ONNX_ML=1;ONNX_NAMESPACE=onnx")

set(onnx_proto $<IF:$<TARGET_EXISTS:ONNX::onnx_proto>,ONNX::onnx_proto,onnx_proto>)  # its name depends on the version
add_library(outflank_torch STATIC
  ${without_headers} ${export_sources} $<TARGET_OBJECTS:outflank_torch_objects>)
target_link_libraries(outflank_torch PUBLIC outflank_model PRIVATE ${onnx_proto} protobuf::libprotobuf
  INTERFACE $<LINK_ONLY:torch>)
skip_link_time_optimisation(outflank_torch outflank_torch_objects)
