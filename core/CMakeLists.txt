add_library(core INTERFACE)
target_include_directories(core INTERFACE .)

# The engine is part of the page's first load, so code is built for speed only where rows pass
# through it. Within formats, such files are units of their own.
file(GLOB hot_formats CONFIGURE_DEPENDS formats/csv/*.cpp)
list(FILTER hot_formats EXCLUDE REGEX "(_guess|sniff|read_log)\\.cpp$")
file(GLOB warm_formats CONFIGURE_DEPENDS
  formats/text_cursor.cpp formats/xml.cpp formats/fixed/scan.cpp formats/sql/tokens.cpp
  formats/json/*.cpp formats/xlsx/read.cpp formats/xlsx/number_format.cpp
  formats/xlsx/shared_strings.cpp formats/typed/row_store.cpp formats/typed/spelling.cpp
  formats/typed/column_types.cpp formats/typed/cell_stream.cpp)

# Each folder is a library that uses only those before it.
set(below "")
foreach(layer base table keys formats ops flow)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  list(REMOVE_ITEM sources ${hot_formats} ${warm_formats})
  add_library(${layer} STATIC ${sources})
  target_include_directories(${layer} PRIVATE .)
  target_link_libraries(${layer} PUBLIC ${below})
  set(below ${layer})
endforeach()
target_link_libraries(core INTERFACE flow)

foreach(unit hot_formats warm_formats)
  add_library(${unit} OBJECT ${${unit}})
  target_include_directories(${unit} PRIVATE .)
  target_sources(formats PRIVATE $<TARGET_OBJECTS:${unit}>)
endforeach()

if(EMSCRIPTEN)
  target_compile_options(warm_formats PRIVATE -Os)
  target_compile_options(formats PRIVATE -Oz)
  target_compile_options(flow PRIVATE -Oz)
  set_source_files_properties(base/diagnostic.cpp table/schema.cpp ops/layout.cpp
                              ops/sorted_shelf.cpp ops/trace.cpp PROPERTIES COMPILE_OPTIONS -Oz)
endif()

set(generator "${PROJECT_SOURCE_DIR}/wasm/toolchain/unicode-tables.mjs")
add_custom_command(
  OUTPUT generated/unicode_tables.inc
  COMMAND "${NODE}" "${generator}" generated/unicode_tables.inc
  DEPENDS "${generator}"
  VERBATIM)
target_sources(base PRIVATE generated/unicode_tables.inc)
target_include_directories(base SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
