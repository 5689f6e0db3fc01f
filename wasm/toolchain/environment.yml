# The C++ toolchain. install.mjs creates it in the user's cache folder, keyed by this file's hash.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - clang-tools=21
  - compiler-rt=21
  - cmake=4
  - ninja=1
  - doctest=2
  - fast_float=8
  - fmt=12
  - libboost-headers=1.91
  - rapidjson=1.1.0.post20250205
  - nlohmann_json=3.12
  - xsimd=14
