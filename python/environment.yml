# All that the Python package is built with; there is no LibTorch in it. scripts/wheel installs it under build/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip=26.2.1
  - numpy=2.4.6
  - nanobind=2.12.0
  - scikit-build-core=1.1.1
  - auditwheel=6.6.0
  - patchelf=0.17.2
  - cxx-compiler=2.0.0
  - cmake=4.4.4
  - ninja=1.13.2
  - fmt=12.1.0
  - nlohmann_json=3.12.0
  - libboost-headers=1.91.0
  - libhwy=1.4.0
  - libiconv=1.18
  - zlib=1.3.2
