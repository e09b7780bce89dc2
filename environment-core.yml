# All that the program needs without LibTorch: it then plays, analyses and solves, but does not train. The scripts
# install it into .env-core/.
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
