# The other side of the exports, the report and the TensorBoard events. Only the tests use it: scripts/test
# installs it into .env-python/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pytest=9.1.1
  - numpy=2.4.6
  - onnx=1.22.0
  - onnxscript=0.5.6
  - onnxruntime=1.26.0=*cpu
  - pytorch=2.13.0=cpu*
  - safetensors=0.8.0
  - tensorboard=2.20.0
  - setuptools=81.0.0  # the last with pkg_resources, which TensorBoard imports
  - selenium=4.51.0
