# `cmake --install` and CPack.

if(SKBUILD)  # the wheel holds the program, and the module that python/ installs
  target_link_libraries(outflank PRIVATE outflank_embeddable)
  set_target_properties(outflank PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS outflank DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
  return()
endif()

# The C library, with what CMake and pkg-config need to find it.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(OutflankConfigVersion.cmake COMPATIBILITY SameMajorVersion)
configure_file(capi/outflank.pc.in outflank.pc @ONLY)
install(TARGETS outflank_shared EXPORT Outflank LIBRARY DESTINATION lib ARCHIVE DESTINATION lib RUNTIME DESTINATION bin)
install(FILES capi/include/outflank.h DESTINATION include)
install(EXPORT Outflank NAMESPACE Outflank:: FILE OutflankConfig.cmake DESTINATION lib/cmake/Outflank)
install(FILES ${PROJECT_BINARY_DIR}/OutflankConfigVersion.cmake DESTINATION lib/cmake/Outflank)
install(FILES ${PROJECT_BINARY_DIR}/outflank.pc DESTINATION lib/pkgconfig)

if(LINUX)
  # The program takes its libraries along, so that it outlives the checkout. The C library shares them.
  set(private_libraries lib/outflank)
  set(private_rpath "$ORIGIN/../${private_libraries}")
  set_target_properties(outflank_shared PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/outflank")

  # The old kind of search path also serves the libraries' own needs. Linking with the installed path in it
  # leaves room to write that path later.
  target_link_options(outflank PRIVATE LINKER:--disable-new-dtags)
  set_target_properties(outflank PROPERTIES BUILD_RPATH ${private_rpath})

  # Not install(TARGETS): it pads the built program's search path with empty entries, each of which means the
  # current directory.
  install(PROGRAMS $<TARGET_FILE:outflank> DESTINATION bin)
  install(CODE "
    set(c_library [[$<TARGET_FILE_NAME:outflank_shared>]])
    set(built [[$<TARGET_FILE:outflank>]])
    set(private_libraries [[${private_libraries}]])
    set(private_rpath [[${private_rpath}]])
    set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])")
  install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/InstallLibraries.cmake)
else()
  # On Windows it needs no libraries. On macOS it finds them where the build did.
  set_target_properties(outflank outflank_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS outflank DESTINATION bin)
endif()

# scripts/web builds this, with a compiler of its own.
install(FILES ${PROJECT_SOURCE_DIR}/build/web/page.html DESTINATION share/outflank OPTIONAL)
install(DIRECTORY configs DESTINATION share/outflank)
install(DIRECTORY examples DESTINATION share/outflank PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/outflank)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/outflank OPTIONAL)
install(FILES LICENSE DESTINATION share/doc/outflank)
install(FILES report/third_party/uplot/LICENSE DESTINATION share/doc/outflank RENAME LICENSE.uPlot)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ)
endif()
string(TOLOWER outflank-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
include(CPack)
