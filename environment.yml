# All that the build needs but CUDA, for machines without root or without apt:
#   conda env create -f environment.yml && conda activate polmd && tools/quickstart
name: polmd
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=13  # the newest that CUDA 12.4 takes
  - cmake>=3.22
  - ninja
  - pkg-config
  - catch2
  - cli11
  - eigen
  - fftw
  - fmt
  - random123
  - xsimd
