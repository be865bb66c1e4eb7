# The compiler and libraries, for machines without root or without apt. CMake fetches Random123.
#   conda env create -f environment.yml && conda activate polmd && tools/quickstart
name: polmd
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=13  # the newest that CUDA 12.4 takes
  - cmake>=3.22
  - git
  - ninja
  - pkg-config
  - catch2
  - cli11
  - eigen
  - fftw
  - fmt
  - nlohmann_json
  - openmpi  # only for runs over several processes
  - python>=3.11  # only for the tests
  - xsimd
variables:
  # The libraries run on a newer libstdc++ than the one that this compiler links against.
  LDFLAGS: -Wl,--allow-shlib-undefined
