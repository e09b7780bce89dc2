outflank_library(report outflank_arena nlohmann_json::nlohmann_json)
skip_link_time_optimisation(outflank_report)

# The pages are built into the program. The .html files of web/ name the files that they take in as @FILE@.
file(GLOB web_files CONFIGURE_DEPENDS web/* third_party/uplot/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web_files})
foreach(file IN LISTS web_files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} ${name})
endforeach()
string(CONFIGURE "${head.html}" head.html @ONLY)
string(CONFIGURE "${page.html}" run_page @ONLY)
string(CONFIGURE "${sweep.html}" sweep_page @ONLY)
configure_file(page_template.cpp.in page_text.cpp @ONLY)

set(page_template ${CMAKE_CURRENT_BINARY_DIR}/page_text.cpp)
set_source_files_properties(${page_template} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(outflank_report PRIVATE ${page_template})
