set(GENERATOR "${PROJECT_SOURCE_DIR}/wasm/toolchain/unicode-tables.mjs")
add_custom_command(
  OUTPUT generated/unicode_tables.inc
  COMMAND "${NODE}" "${GENERATOR}" generated/unicode_tables.inc
  DEPENDS "${GENERATOR}"
  VERBATIM)

file(GLOB_RECURSE SOURCES CONFIGURE_DEPENDS *.cpp)
add_library(core STATIC ${SOURCES} generated/unicode_tables.inc)
target_include_directories(core PUBLIC .)
target_include_directories(core SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# Recipes and reports are not hot, and JSON code is bulky.
if(EMSCRIPTEN)
  file(GLOB COLD_SOURCES CONFIGURE_DEPENDS flow/*.cpp)
  set_source_files_properties(${COLD_SOURCES} PROPERTIES COMPILE_OPTIONS -Os)
endif()
