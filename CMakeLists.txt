# Under Emscripten this builds the engine and the tests. Natively it builds the tests and fuzzers,
# with sanitizers. wasm/toolchain/tasks.mjs drives both.
cmake_minimum_required(VERSION 3.25)
project(riffle CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Compiling and linting spend most of their time in the standard headers, so each library is one
# translation unit. Names in anonymous namespaces must therefore differ within a library.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

set(RIFFLE_TOOLCHAIN "" CACHE PATH "The conda environment with the header-only libraries")
option(RIFFLE_FIND_RACES "Build the native tests with ThreadSanitizer")
find_program(NODE node REQUIRED PATHS "${RIFFLE_TOOLCHAIN}/bin" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)

# Searched last, so that the environment's native headers never hide Emscripten's own.
add_compile_options("SHELL:-idirafter \"${RIFFLE_TOOLCHAIN}/include\"")
# {fmt} stands in for std::format, whose locales and number tables would add a third to the engine.
add_compile_definitions(FMT_HEADER_ONLY FMT_USE_LOCALE=0 FMT_OPTIMIZE_SIZE=2)
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)

if(EMSCRIPTEN)
  # Browsers unroll loops themselves.
  add_compile_options(-O3 -fno-unroll-loops -flto -msimd128 -fwasm-exceptions -pthread -DNDEBUG)
  add_link_options(-O3 -flto -msimd128 -fwasm-exceptions -Wno-version-check
                   -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)
elseif(RIFFLE_FIND_RACES)
  add_compile_options(-O1 -gline-tables-only -fsanitize=thread)
  add_link_options(-fsanitize=thread -fuse-ld=lld)
else()
  set(SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-O1 -gline-tables-only ${SANITIZERS} -fsanitize=fuzzer-no-link)
  add_link_options(${SANITIZERS} -fuse-ld=lld)
endif()

add_subdirectory(core)
add_subdirectory(tests)
if(EMSCRIPTEN)
  add_subdirectory(wasm/bindings)
endif()
