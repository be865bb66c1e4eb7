find_package(CUDAToolkit REQUIRED)

# CMake knows this flag only from 3.25.2 on, and Debian 12 has 3.25.1.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)

# Source properties hold for one directory, so the CPU back ends still see the catalog as C++.
set_source_files_properties(${catalog_sources} PROPERTIES LANGUAGE CUDA)

file(GLOB sources CONFIGURE_DEPENDS *.cu)
add_back_end(polmd-cuda ${sources})
set_target_properties(polmd-cuda PROPERTIES CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY Static)
# The float flags keep division, square roots and denormals from costing a branch in pair loops.
target_compile_options(polmd-cuda PRIVATE --expt-relaxed-constexpr --ftz=true --prec-div=false
                                          --prec-sqrt=false)
target_link_libraries(polmd-cuda PRIVATE CUDA::cufft)
