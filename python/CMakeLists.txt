# The extension module outflank._core. pyproject.toml builds it, and adds the files of outflank/ around it.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(outflank_python STABLE_ABI NB_SUPPRESS_WARNINGS PROTECT_STACK NOMINSIZE ${sources})
target_link_libraries(outflank_python PRIVATE outflank_arena outflank_selfplay outflank_embeddable)
# Where pip builds the package for its own environment, the module finds its libraries where the build found them.
set_target_properties(outflank_python PROPERTIES OUTPUT_NAME _core UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS outflank_python LIBRARY DESTINATION outflank COMPONENT python)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/configs DESTINATION outflank COMPONENT python)
