# All that the core needs: the program without LibTorch, the C library and the Python package. The scripts install
# it into .env-core/, leaving out the lines marked [linux] on other systems.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=2.0.0
  - cmake=4.4.4
  - ninja=1.13.2
  - fmt=12.1.0
  - gtest=1.17.0
  - gmock=1.17.0
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  - libboost-headers=1.91.0
  - libhwy=1.4.0
  - libiconv=1.18
  - zlib=1.3.2
  # For the wheel.
  - python=3.11
  - pip=26.2.1
  - numpy=2.4.6
  - pyyaml=6.0.3
  - nanobind=2.12.0
  - scikit-build-core=1.1.1
  - auditwheel=6.6.0  # [linux]
  - patchelf=0.17.2  # [linux]
