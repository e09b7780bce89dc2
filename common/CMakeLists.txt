if(WIN32)
  set(family windows)
  set(other_systems posix/)
elseif(APPLE)
  set(family posix)
  set(other_systems "windows/|posix/linux")
else()
  set(family posix)
  set(other_systems "windows/|posix/macos")
endif()
outflank_library(common fmt::fmt Threads::Threads PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB
  EXCEPT "^system/(${other_systems})")
target_include_directories(outflank_common PRIVATE system/${family})
target_include_directories(outflank_common SYSTEM PUBLIC ${BOOST_HEADERS})
target_compile_definitions(outflank_common PRIVATE BOOST_PROCESS_USE_STD_FS)
# The system's headers define many macros.
file(GLOB system_sources system/${family}/*.cpp)
set_source_files_properties(${system_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(WIN32)
  target_compile_definitions(outflank_common PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
  target_link_libraries(outflank_common PRIVATE ws2_32 mswsock bcrypt)  # Boost.Asio's
  target_link_options(outflank_common INTERFACE
    $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${CMAKE_CURRENT_SOURCE_DIR}/system/windows/outflank.manifest>)
else()
  # iconv is part of glibc, but a conda environment's header names GNU libiconv's functions instead.
  find_library(ICONV_LIBRARY iconv)
  if(ICONV_LIBRARY)
    target_link_libraries(outflank_common PRIVATE ${ICONV_LIBRARY})
  endif()
endif()

# Asio, under Boost.Process, has fences that ThreadSanitizer cannot follow. One thread at a time uses a child.
set_property(SOURCE system/process.cpp APPEND PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
