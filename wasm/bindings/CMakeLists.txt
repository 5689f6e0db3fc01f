add_library(bindings OBJECT bindings.cpp js_host.cpp js_libraries.cpp)
target_link_libraries(bindings PUBLIC core embind)
target_compile_options(bindings PRIVATE -Oz)

# The hosts hand over a compiled module, and their security policy allows no eval. Packing would
# cut the Unicode tables into thousands of pieces, which compress far worse than their zeros do.
target_link_options(bindings INTERFACE
  -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sBINARYEN_EXTRA_PASSES=--skip-pass=memory-packing,--merge-similar-functions
  $<$<BOOL:$ENV{RIFFLE_PROFILE}>:--profiling-funcs>)

# The same objects are linked twice, since only some pages may share memory between threads.
foreach(name engine threaded-engine)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE bindings)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endforeach()
set_target_properties(engine PROPERTIES SUFFIX .mjs)

target_link_options(engine PRIVATE
  -sENVIRONMENT=web,worker -sINITIAL_MEMORY=4MB -sINCOMING_MODULE_JS_API=instantiateWasm
  --emit-tsd=engine.d.mts)

target_link_options(threaded-engine PRIVATE
  -pthread -Wno-pthreads-mem-growth -sDEFAULT_PTHREAD_STACK_SIZE=256KB
  -sENVIRONMENT=worker,node -sINITIAL_MEMORY=4MB
  -sINCOMING_MODULE_JS_API=instantiateWasm,mainScriptUrlOrBlob)
