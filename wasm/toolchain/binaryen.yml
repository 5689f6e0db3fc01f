# Emscripten's package insists on Binaryen 117, which cannot do its optimised links. This newer
# one therefore lives in an environment of its own.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
