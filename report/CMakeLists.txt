outflank_library(report outflank_arena PRIVATE nlohmann_json::nlohmann_json)
# The work is done in the libraries that this one calls, so it is built for a short compile.
target_compile_options(outflank_report PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(outflank_report PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# The report's page is built into the program: web/page.html names the other files as @FILE@.
file(GLOB web_files CONFIGURE_DEPENDS web/* third_party/uplot/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web_files})
foreach(file IN LISTS web_files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} ${name})
endforeach()
string(CONFIGURE "${page.html}" page @ONLY)
configure_file(page_template.cpp.in page_template.cpp @ONLY)

set(page_template ${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp)
set_source_files_properties(${page_template} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(outflank_report PRIVATE ${page_template})
