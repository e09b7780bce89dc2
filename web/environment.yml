# What builds the page for the browser. scripts/web installs it into .env-web/, when a page is first wanted.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - cmake=4.4.4
  - ninja=1.13.2
  - esbuild=0.28.0
  # Only their headers are used. The versions are those of ../environment.yml.
  - fmt=12.1.0
  - nlohmann_json=3.12.0
  - libboost-headers=1.91.0
  - libhwy=1.4.0
  - zlib=1.3.2
