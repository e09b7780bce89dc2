# What the scripts install in place of environment.yml on a machine with an NVIDIA driver.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=1.11.0
  - cmake=4.4.4
  - ninja=1.13.2
  - libtorch=2.10.0=cuda129_mkl*
  # LibTorch's CMake files and headers ask for these.
  - cuda-nvcc=12.9
  - cuda-cudart-dev=12.9
  - cuda-nvrtc-dev=12.9
  - cuda-nvtx-dev=12.9
  - libcublas-dev=12.9
  - libcusparse-dev=12.5
  - libcusolver-dev=11.7
  - yaml-cpp=0.8.0
  - spdlog=1.17.0
  - fmt=12.1.0
  - gtest=1.17.0
  - gmock=1.17.0
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  - libboost-headers=1.91.0
  - libhwy=1.4.0
  - onnx=1.21.0  # for its C++ library, built with the same Protobuf as this LibTorch
  - libprotobuf=6.33.5
  - onnxruntime-cpp=1.24.2=*cpu
  - libiconv=1.18
  - openmpi=5.0.11
  - zlib=1.3.2
