if(OUTFLANK_TORCH)
  set(left_out without_torch.cpp)
else()
  set(left_out training/)
endif()
outflank_library(cli outflank_dataset outflank_report outflank_onnx outflank_web CLI11::CLI11
  nlohmann_json::nlohmann_json EXCEPT "^(main.cpp|${left_out})")
if(OUTFLANK_TORCH)
  target_link_libraries(outflank_cli PUBLIC outflank_training spdlog::spdlog)
  target_compile_definitions(outflank_cli PRIVATE OUTFLANK_TORCH_VERSION="${Torch_VERSION}")
endif()
skip_link_time_optimisation(outflank_cli)
# A subfolder compiles as one file.
set_target_properties(outflank_cli PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(group commands flags terminal training)
  file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${group}/*.cpp)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
endforeach()

set(version_header ${CMAKE_CURRENT_BINARY_DIR}/outflank_version.h)
add_custom_target(outflank_version BYPRODUCTS ${version_header} COMMENT "Checking the version"
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${version_header}
    -P ${PROJECT_SOURCE_DIR}/cmake/Version.cmake)

add_executable(outflank main.cpp ${version_header})
target_include_directories(outflank PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(outflank PRIVATE outflank_cli hwy::hwy)
set_target_properties(outflank PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
