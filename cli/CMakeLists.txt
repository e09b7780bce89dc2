outflank_library(cli outflank_training CLI11::CLI11 spdlog::spdlog nlohmann_json::nlohmann_json EXCEPT "^main.cpp")
# Nothing here is hot, and these libraries' templates are slow to optimise.
target_compile_options(outflank_cli PRIVATE $<$<CONFIG:Release>:-O1>)

set(version_header ${CMAKE_CURRENT_BINARY_DIR}/outflank_version.h)
add_custom_target(outflank_version BYPRODUCTS ${version_header} COMMENT "Checking the version"
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${version_header}
    -P ${PROJECT_SOURCE_DIR}/cmake/Version.cmake)

add_executable(outflank main.cpp ${version_header})
target_include_directories(outflank PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(outflank PRIVATE outflank_cli hwy::hwy)
target_compile_definitions(outflank PRIVATE OUTFLANK_TORCH_VERSION="${Torch_VERSION}")
set_target_properties(outflank PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
