# The linters. scripts/lint installs them into .env-lint/, apart from the libraries that they would constrain.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  - clang-22=22.1.0  # for the compiler's own headers, which clang-tidy needs
  - shellcheck=0.11.0
  - ruff=0.16.9
  - mypy=2.3.0
  - biome=2.4.10
  - typescript=5.9.3
  - nanobind=2.12.0  # for its headers and Python's, which clang-tidy needs
