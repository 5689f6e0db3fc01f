add_executable(engine bindings.cpp js_host.cpp js_libraries.cpp)
target_link_libraries(engine PRIVATE core embind)
target_compile_options(engine PRIVATE -Oz)
set_target_properties(engine PROPERTIES SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The hosts hand over a compiled module, so the glue needs nothing of Node's, and no eval.
target_link_options(engine PRIVATE
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sINITIAL_MEMORY=4MB
  -sINCOMING_MODULE_JS_API=instantiateWasm --emit-tsd=engine.d.mts
  $<$<BOOL:$ENV{RIFFLE_PROFILE}>:--profiling-funcs>)
