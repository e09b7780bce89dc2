# The linters, and what tests/python needs. scripts/lint and scripts/test install them into .env-ci/, apart from
# the libraries that they would constrain.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - actionlint=1.7.12
  - biome=2.4.10
  - clang-22=22.1.0  # for the compiler's own headers, which clang-tidy needs
  - clang-tools=22.1.0
  - mypy=2.3.0
  - nanobind=2.12.0  # for its headers and Python's, which clang-tidy needs
  - ruff=0.16.9
  - shellcheck=0.11.0
  - typescript=5.9.3
  # The other side of the exports, the pages and the TensorBoard events.
  - python=3.11
  - pytest=9.1.1
  - numpy=2.4.6
  - onnx=1.22.0
  - pyyaml=6.0.3
  - types-pyyaml=6.0.12.20260815
  - onnxruntime=1.26.0=*cpu
  - pytorch=2.13.0=cpu*
  - safetensors=0.8.0
  - tensorboard=2.20.0
  - setuptools=81.0.0  # the last with pkg_resources, which TensorBoard imports
  - selenium=4.51.0
  - geckodriver=0.37.1
