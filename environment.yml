# The pinned developer toolchain. `./dev` makes it in .toolchain/; users of kiln need none of it.
name: kiln
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Compilers and build
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - lld=22.1.0
  - llvm-tools=22.1.0
  - gxx=15
  - cmake=4.4
  - ninja
  - make
  # Tests and linters
  - catch2=3
  - clang-tools=22.1.0
  - python=3.13
  - ruff
  - mypy
  - shellcheck
  - gdb
  - numpy
  - ml_dtypes
  - dlpack=1.3
  - libcxx-headers=22.1.0 # for its mdspan
  - pybind11
  # HIP
  - rocm-device-libs=6.4.3
  - hip-runtime-amd=6.3.3
  # CUDA
  - cuda-version=13.0
  - cuda-nvcc
  - cuda-cudart-static
  - cuda-cuobjdump
  - cuda-nvdisasm
  - cuda-nvrtc-dev
  - libcurand-dev # Clang includes one of its headers in every CUDA source.
  # Benchmark peers
  - libboost-headers
  - cutlass=4.3.5
  # Charts
  - matplotlib-base
