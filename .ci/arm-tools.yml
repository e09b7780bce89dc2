# What scripts/check-arm compiles with. It installs this under build/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_linux-aarch64=14
  - sysroot_linux-aarch64=2.28
  - cmake=4.4.4
  - ninja=1.13.2
