find_package(OpenMP REQUIRED COMPONENTS CXX)
# Debian's xsimd package file asks for xtl, which the headers do not need.
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3 fftw3f)

set(instruction_sets baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND instruction_sets avx2 avx512)
endif()
set(POLMD_INSTRUCTION_SETS ${instruction_sets} CACHE STRING "The CPU back ends to build")

set(name_baseline "baseline vectors")
set(name_avx2 AVX2)
set(name_avx512 AVX-512)
set(flags_avx2 -march=x86-64-v3)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
  # Otherwise g++ copies structs of batches in halves, and a load of the whole waits for both.
  list(APPEND flags_avx2 -mmove-max=256 -mstore-max=256 --param=sra-max-scalarization-size-Ospeed=4096)
endif()
# g++ 12 takes the undefined vectors of its own AVX-512 intrinsics for uninitialized ones.
set(flags_avx512 -march=x86-64-v4
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized;-Wno-maybe-uninitialized>")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(set IN LISTS POLMD_INSTRUCTION_SETS)
  add_back_end(polmd-cpu-${set} ${sources})
  target_compile_options(polmd-cpu-${set} PRIVATE ${flags_${set}} -ffp-contract=fast -fno-math-errno
    -Wno-psabi $<$<BOOL:${POLMD_SANITIZE}>:-O1>)
  target_compile_definitions(polmd-cpu-${set} PRIVATE POLMD_INSTRUCTION_SET="${name_${set}}")
  target_link_libraries(polmd-cpu-${set} PRIVATE OpenMP::OpenMP_CXX PkgConfig::FFTW)
  target_include_directories(polmd-cpu-${set} SYSTEM PRIVATE ${XSIMD_INCLUDE_DIR})
endforeach()
