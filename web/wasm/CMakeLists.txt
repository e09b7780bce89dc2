# The page without its model, page.html: the core in WebAssembly, and ../app bundled around it. scripts/web
# runs this under Emscripten.
cmake_minimum_required(VERSION 3.25)
project(OutflankPage LANGUAGES CXX)

set(HEADERS "" CACHE PATH "Where the headers of fmt, nlohmann/json, Boost, Highway and zlib are")
find_program(ESBUILD esbuild REQUIRED)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(app ${root}/web/app)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include_directories(${root})
add_compile_definitions(NDEBUG FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC)
# The folder also has the host's own headers, so Emscripten's must come first.
add_compile_options(-idirafter${HEADERS} -Os -msimd128 -fwasm-exceptions -fno-math-errno)

# core_sources(OUTPUT GLOBS...): sources by their path from the root, without those that only the program needs.
function(core_sources output)
  list(TRANSFORM ARGN PREPEND ${root}/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/(checkpoints|load|edax|growth|exported_io|example|perft)\\.cpp$")
  set(${output} ${sources} PARENT_SCOPE)
endfunction()

core_sources(hot alphabeta/*.cpp alphabeta/search/*.cpp alphabeta/solver/*.cpp model/pattern/*.cpp rules/*.cpp
  rules/games/*.cpp)
core_sources(cold model/*.cpp model/resnet/*.cpp common/aligned.cpp common/checksum.cpp common/files.cpp
  common/finite.cpp common/settings.cpp common/system/posix/charsets.cpp common/system/posix/posix.cpp
  common/tensor_file.cpp common/text.cpp common/thread_pool.cpp)
core_sources(records records/*.cpp records/formats/*.cpp records/syntax/*.cpp common/output.cpp)
core_sources(play book/*.cpp engine/candidate.cpp engine/review.cpp engine/skill.cpp)
set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS -O3)

# From a library, the linker takes only what the page calls.
add_library(core STATIC ${hot} ${cold} ${records} ${play})
add_executable(engine answer.cpp crc32.cpp games.cpp searches.cpp ../game_json.cpp)
target_link_libraries(engine PRIVATE core)

# Small files with the same headers compile much sooner as one.
set_source_files_properties(${records} PROPERTIES UNITY_GROUP records)
set_source_files_properties(${play} PROPERTIES UNITY_GROUP play)
set_target_properties(core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_target_properties(engine PROPERTIES UNITY_BUILD ON)

# conda-forge's Binaryen is too old for a link at -O2.
target_link_options(engine PRIVATE -O1 -fwasm-exceptions -msimd128 --no-entry
  --js-library=${PROJECT_SOURCE_DIR}/progress.js
  -sMODULARIZE -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_FUNCTIONS=_answer -sEXPORTED_RUNTIME_METHODS=ccall,FS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB)
set_target_properties(engine PROPERTIES LINK_DEPENDS ${PROJECT_SOURCE_DIR}/progress.js)

file(GLOB_RECURSE app_files CONFIGURE_DEPENDS ${app}/*)
set(bundle ${ESBUILD} --bundle --minify --log-level=warning --alias:built=${PROJECT_BINARY_DIR}
  --loader:.wasm=base64)
add_custom_command(OUTPUT page.html DEPENDS engine ${app_files} assemble.cmake COMMENT "Assembling page.html"
  COMMAND ${bundle} ${app}/engine/worker.ts > worker.txt
  COMMAND ${bundle} ${app}/offline/service_worker.ts --outfile=service_worker.js
  COMMAND ${bundle} ${app}/main.ts --outfile=main.js
  COMMAND ${bundle} ${app}/styles/page.css --outfile=page.css
  COMMAND ${CMAKE_COMMAND} -DTEMPLATE=${app}/index.html -P ${PROJECT_SOURCE_DIR}/assemble.cmake)
add_custom_target(page ALL DEPENDS page.html)
