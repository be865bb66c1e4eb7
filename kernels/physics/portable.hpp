// What lets one text compile for the host and for the GPU.
#pragma once

#ifdef __CUDACC__
#define POLMD_INLINE __host__ __device__ __forceinline__
#define POLMD_OUT_OF_LINE __host__ __device__ __noinline__
#elif defined(POLMD_SANITIZE)  // with forced inlining, one file takes minutes to instrument
#define POLMD_INLINE inline
#define POLMD_OUT_OF_LINE
#else
#define POLMD_INLINE __attribute__((always_inline)) inline
#define POLMD_OUT_OF_LINE __attribute__((noinline))
#endif

// Arrays stay in GPU registers only if every loop over them is unrolled.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define POLMD_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define POLMD_UNROLL
#else
#define POLMD_UNROLL _Pragma("GCC unroll 16")
#endif

// For a loop whose length may be known only at run time, which g++ would unroll all the same.
#ifdef __CUDA_ARCH__
#define POLMD_UNROLL_ON_GPU POLMD_UNROLL
#else
#define POLMD_UNROLL_ON_GPU
#endif
