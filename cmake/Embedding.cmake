# The core also goes into shared objects: the C library and the Python extension. Nothing replaces its functions
# there, so the compiler may inline them as it does in a program.
foreach(folder common rules records model mcts alphabeta book selfplay engine arena)
  set_target_properties(outflank_${folder} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(outflank_${folder} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endforeach()

# Such an object brings its own C++ runtime, and hides it, since its host may have loaded an older one.
add_library(outflank_embeddable INTERFACE)
if(LINUX)
  target_link_options(outflank_embeddable INTERFACE
    -static-libstdc++ LINKER:--exclude-libs,ALL LINKER:--as-needed LINKER:--gc-sections)
endif()
