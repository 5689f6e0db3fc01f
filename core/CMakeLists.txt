add_library(core INTERFACE)
target_include_directories(core INTERFACE .)

# Each folder is a library that uses only those before it.
set(below "")
foreach(layer base table keys formats ops flow)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/formats/csv/[^/]*$")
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

# Delimited text is a unit of its own, so that the other formats can be built for size.
file(GLOB delimited_sources CONFIGURE_DEPENDS formats/csv/*.cpp)
add_library(delimited OBJECT ${delimited_sources})
target_include_directories(delimited PRIVATE .)
target_sources(formats PRIVATE $<TARGET_OBJECTS:delimited>)

# The engine is part of the page's first load, and these are bulky.
if(EMSCRIPTEN)
  target_compile_options(formats PRIVATE -Os)
  target_compile_options(flow PRIVATE -Oz)
endif()
