# Everything that Outflank builds against. scripts/run and scripts/test install it into .env/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=2.0.0
  - cmake=4.4.4
  - ninja=1.13.2
  - libtorch=2.14.1=cpu*
  - yaml-cpp=0.8.0
  - spdlog=1.17.0
  - fmt=12.1.0
  - gtest=1.17.0
  - gmock=1.17.0
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  - libboost-headers=1.91.0
  - libhwy=1.4.0
  - libonnx=1.22.0
  - libprotobuf=7.35.1
  - onnxruntime-cpp=1.24.2=*cpu
  - libiconv=1.18
  - openmpi=5.0.11
  - zlib=1.3.2
