# The core's libraries for ARM64. scripts/check-arm installs this under build/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - fmt=12.1.0
  - gtest=1.17.0
  - gmock=1.17.0
  - nlohmann_json=3.12.0
  - libboost-headers=1.91.0
  - libhwy=1.4.0
  - libiconv=1.18
  - zlib=1.3.2
