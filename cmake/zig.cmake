# A toolchain file, to cross-compile the core with zig's Clang: -DZIG=PROGRAM -DZIG_SYSTEM=windows or macos.
# MinGW's GCC will not do, since it does not align the stack for the AVX registers that it spills.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG ZIG_SYSTEM)

if(ZIG_SYSTEM STREQUAL windows)
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_SYSTEM_PROCESSOR x86_64)
  # zig turns off every feature that is not named. evex512 alone emits nothing, but AVX-512 kernels need it.
  set(target -target x86_64-windows-gnu -mcpu=x86_64_v2+evex512)
  set(CMAKE_RC_COMPILER ${ZIG})  # CMake asks for one, and never runs it
else()
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_SYSTEM_PROCESSOR arm64)
  set(target -target aarch64-macos.13.3)
  set(CMAKE_OSX_SYSROOT "")
  set(CMAKE_CXX_FLAGS_RELEASE -DNDEBUG CACHE STRING "")  # it is only compiled and linked, so unoptimised will do
  set(CMAKE_INSTALL_NAME_TOOL ${ZIG})  # as above
  # zig has the header of macOS's iconv, but nothing to link it with.
  set(ICONV_LIBRARY ${CMAKE_CURRENT_LIST_DIR}/libiconv.tbd)
endif()

set(CMAKE_C_COMPILER ${ZIG} cc ${target})
set(CMAKE_CXX_COMPILER ${ZIG} c++ ${target})
foreach(language C CXX)
  set(CMAKE_${language}_FLAGS_INIT -g0)  # zig's default is -g
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "<CMAKE_COMMAND> -E rm -f <TARGET>" "\"${ZIG}\" ar qcs <TARGET> <OBJECTS>")
endforeach()
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)  # zig links no bitcode for macOS

# The host's libraries are of no use.
set(CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR})
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
