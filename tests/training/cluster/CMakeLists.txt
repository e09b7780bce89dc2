# These start real ranks, and so need Open MPI's launcher.
if(NOT OUTFLANK_MPI OR NOT MPIEXEC_EXECUTABLE)
  return()
endif()
cmake_path(GET MPIEXEC_EXECUTABLE PARENT_PATH mpi_folder)

outflank_tests(cluster outflank_training nlohmann_json::nlohmann_json)
# The shared helpers start OUTFLANK_PROGRAM, which here is given a whole command.
target_compile_definitions(cluster_tests PRIVATE OUTFLANK_PROGRAM="/usr/bin/env" OUTFLANK_FAULTS=""
  OUTFLANK_RANK="$<TARGET_FILE:outflank>" OUTFLANK_MPI_FOLDER="${mpi_folder}")
add_dependencies(cluster_tests outflank)
