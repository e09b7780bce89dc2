# The tests link these objects themselves, so that the sanitizers see them.
add_library(outflank_capi OBJECT boundary.cpp player.cpp position.cpp solver.cpp)
target_link_libraries(outflank_capi PUBLIC outflank_engine)
target_include_directories(outflank_capi PUBLIC include)
target_compile_definitions(outflank_capi PRIVATE OUTFLANK_VERSION="${PROJECT_VERSION}")
target_compile_options(outflank_capi PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(outflank_capi PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# liboutflank.so. Raise SOVERSION with any change to outflank.h that would break a program built before it.
add_library(outflank_shared SHARED own_fmt.cpp)
target_link_libraries(outflank_shared PRIVATE outflank_capi outflank_embeddable)
target_link_options(outflank_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(outflank_shared INTERFACE $<INSTALL_INTERFACE:include>)
set_target_properties(outflank_shared PROPERTIES OUTPUT_NAME outflank EXPORT_NAME outflank SOVERSION 1)
