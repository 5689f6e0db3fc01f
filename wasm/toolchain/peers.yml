# The benchmark's native peers. Only `npm run bench -- --native` installs them.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python-duckdb=1.5
  - polars=1.44
