# Run at install time; see Install.cmake. Copies every library that the program needs, but for the system's
# own, and makes the installed program look nowhere else.
cmake_policy(VERSION 3.25)
if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)
endif()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${built}
  RESOLVED_DEPENDENCIES_VAR libraries
  CONFLICTING_DEPENDENCIES_PREFIX repeated
  PRE_EXCLUDE_REGEXES "^libcuda\\.so" "^libnvidia-"  # these belong to the machine's driver
  POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/([^/]*-linux-gnu/.*|[^/]*)$")
foreach(name IN LISTS repeated_FILENAMES)
  list(GET repeated_${name} 0 first)
  list(APPEND libraries ${first})
endforeach()

# MKL, cuDNN and NVRTC open parts of themselves by name, so no library lists them.
foreach(library IN LISTS libraries)
  cmake_path(GET library PARENT_PATH folder)
  set(kernels "")
  if(library MATCHES "/libmkl_core\\.so")
    file(GLOB kernels ${folder}/libmkl_def.so.* ${folder}/libmkl_mc*.so.* ${folder}/libmkl_avx*.so.*
      ${folder}/libmkl_vml_*.so.*)
  elseif(library MATCHES "/libcudnn\\.so")
    file(GLOB kernels ${folder}/libcudnn_*.so.*)
  elseif(library MATCHES "/libnvrtc\\.so")
    file(GLOB kernels ${folder}/libnvrtc-builtins.so.*)
  endif()
  file(INSTALL ${library} ${kernels} DESTINATION ${CMAKE_INSTALL_PREFIX}/${private_libraries}
    MESSAGE_NEVER USE_SOURCE_PERMISSIONS FOLLOW_SYMLINK_CHAIN)
endforeach()

file(RPATH_SET FILE $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/outflank NEW_RPATH ${private_rpath})
file(RPATH_SET FILE $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/${c_library} NEW_RPATH "$ORIGIN/outflank")
