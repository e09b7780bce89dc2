outflank_library(training outflank_dataset outflank_torch outflank_report
  PRIVATE hwy::hwy spdlog::spdlog nlohmann_json::nlohmann_json yaml-cpp::yaml-cpp)
skip_link_time_optimisation(outflank_training)

embed_configs(${CMAKE_CURRENT_BINARY_DIR}/shipped_configs.inc)
set_source_files_properties(config/shipped_configs.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(config/config_text.cpp config/yaml_documents.cpp cluster/mpi_ranks.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)

option(OUTFLANK_MPI "Use MPI, if it is found" ON)
if(OUTFLANK_MPI)
  find_package(MPI COMPONENTS C)
endif()
if(OUTFLANK_MPI AND MPI_C_FOUND)
  target_link_libraries(outflank_training PRIVATE MPI::MPI_C)
  target_compile_definitions(outflank_training PRIVATE OUTFLANK_HAS_MPI OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()
