# For the Firefox test, on a machine that has no Firefox.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - firefox>=140
