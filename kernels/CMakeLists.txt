# Each back end is a module that compiles the catalog with its own launch.hpp.
file(GLOB catalog_sources CONFIGURE_DEPENDS catalog/*.cpp)
add_custom_target(back_ends)

function(install_module name)
  install(TARGETS ${name} RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/polmd)
endfunction()

function(add_back_end name)
  add_library(${name} MODULE ${ARGN} ${catalog_sources})
  target_include_directories(${name} PRIVATE . ..)
  target_link_options(${name} PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/kernels/device/module.map)
  # Optimizing the kernels takes far longer than reading their headers, so it stays parallel.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${POLMD_SANITIZE} UNITY_BUILD_BATCH_SIZE 0)
  add_dependencies(back_ends ${name})
  install_module(${name})
endfunction()

add_subdirectory(cpu)
add_subdirectory(mpi)

include(CheckLanguage)
if(POLMD_CUDA)
  if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    find_program(nvcc nvcc PATHS /usr/local/cuda/bin)
    if(nvcc)
      set(ENV{CUDACXX} ${nvcc})
    endif()
  endif()
  check_language(CUDA)
endif()
if(POLMD_CUDA AND CMAKE_CUDA_COMPILER)
  set(chosen_architectures "${CMAKE_CUDA_ARCHITECTURES}$ENV{CUDAARCHS}")
  enable_language(CUDA)
  # Machine code for the data-centre and desktop cards in use; the driver compiles for newer ones.
  # It is set only now, since an old toolkit that does not know them would fail CMake's test.
  if(chosen_architectures STREQUAL "")
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 90 CACHE STRING "The GPUs to build for" FORCE)
  endif()
endif()
# The conditional nodes of the graphs need CUDA 12.4.
if(POLMD_CUDA AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.4)
  add_subdirectory(cuda)
else()
  message(STATUS "Building for the CPU alone: the GPU needs POLMD_CUDA and CUDA 12.4 or later")
endif()
