# `cmake --install` and CPack. The program takes its libraries along, so that it outlives the checkout.

set(private_libraries lib/outflank)
set(private_rpath "$ORIGIN/../${private_libraries}")

# The old kind of search path also serves the libraries' own needs. Linking with the installed path in it
# leaves room to write that path later.
target_link_options(outflank PRIVATE LINKER:--disable-new-dtags)
set_target_properties(outflank PROPERTIES BUILD_RPATH ${private_rpath})

# Not install(TARGETS): it pads the built program's search path with empty entries, each of which means the
# current directory.
install(PROGRAMS $<TARGET_FILE:outflank> DESTINATION bin)
install(CODE "
  set(built [[$<TARGET_FILE:outflank>]])
  set(private_libraries [[${private_libraries}]])
  set(private_rpath [[${private_rpath}]])
  set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/InstallLibraries.cmake)

install(DIRECTORY configs DESTINATION share/outflank)
install(DIRECTORY docs DESTINATION share/doc/outflank)
install(FILES README.md DESTINATION share/doc/outflank OPTIONAL)
install(FILES LICENSE DESTINATION share/doc/outflank)
install(FILES report/third_party/uplot/LICENSE DESTINATION share/doc/outflank RENAME LICENSE.uPlot)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME outflank-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
