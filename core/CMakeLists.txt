add_library(core INTERFACE)
target_include_directories(core INTERFACE .)

# Each folder is a library that uses only those before it.
set(below "")
foreach(layer base table keys formats ops flow)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_library(${layer} STATIC ${sources})
  target_include_directories(${layer} PRIVATE .)
  target_link_libraries(${layer} PUBLIC ${below})
  set(below ${layer})
endforeach()
target_link_libraries(core INTERFACE flow)

set(generator "${PROJECT_SOURCE_DIR}/wasm/toolchain/unicode-tables.mjs")
add_custom_command(
  OUTPUT generated/unicode_tables.inc
  COMMAND "${NODE}" "${generator}" generated/unicode_tables.inc
  DEPENDS "${generator}"
  VERBATIM)
target_sources(base PRIVATE generated/unicode_tables.inc)
target_include_directories(base SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# Recipes and reports are not hot, and JSON code is bulky.
if(EMSCRIPTEN)
  target_compile_options(flow PRIVATE -Os)
endif()
