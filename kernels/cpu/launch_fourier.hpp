// Fourier transforms by FFTW: first each plane of constant x, then the lines across the planes. The
// plans are estimated, not timed, and serve one thread each, so their results always repeat.
#pragma once

#include <fftw3.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "cpu/backend.hpp"
#include "cpu/parallel.hpp"
#include "ops/mesh_convolution.hpp"

namespace polmd {

template <class Real>
struct Fftw;

template <>
struct Fftw<float> {
  using Pair = fftwf_complex;
  using Plan = fftwf_plan_s;
  static constexpr auto plan_complex = fftwf_plan_many_dft;
  static constexpr auto plan_from_real = fftwf_plan_dft_r2c_2d;
  static constexpr auto plan_to_real = fftwf_plan_dft_c2r_2d;
  static constexpr auto run_complex = fftwf_execute_dft;
  static constexpr auto run_from_real = fftwf_execute_dft_r2c;
  static constexpr auto run_to_real = fftwf_execute_dft_c2r;
  static constexpr auto destroy = fftwf_destroy_plan;
};

template <>
struct Fftw<double> {
  using Pair = fftw_complex;
  using Plan = fftw_plan_s;
  static constexpr auto plan_complex = fftw_plan_many_dft;
  static constexpr auto plan_from_real = fftw_plan_dft_r2c_2d;
  static constexpr auto plan_to_real = fftw_plan_dft_c2r_2d;
  static constexpr auto run_complex = fftw_execute_dft;
  static constexpr auto run_from_real = fftw_execute_dft_r2c;
  static constexpr auto run_to_real = fftw_execute_dft_c2r;
  static constexpr auto destroy = fftw_destroy_plan;
};

/// Of FFTW's functions, only those that run a plan are safe in several threads.
inline std::mutex fftw_planner;

template <class Real, int sets>
class CpuTransform {
 public:
  CpuTransform(const FourierTransform<Real, sets>& kernel, int threads)
      : kernel_(kernel), threads_(threads) {
    const std::scoped_lock lock(fftw_planner);
    plane_ = own(plan_plane());
    lines_ = own(plan_lines());
  }

  void operator()(const Queue& /*queue*/) const {
    if (kernel_.forward) transform_planes();
    parallel_for(threads_, size().y,
                 [&](int y) { Library::run_complex(lines_.get(), at(0, y), at(0, y)); });
    if (!kernel_.forward) transform_planes();
  }

 private:
  using Library = Fftw<Real>;
  using Plan = std::shared_ptr<typename Library::Plan>;

  static Plan own(typename Library::Plan* plan) {
    if (plan == nullptr) throw std::runtime_error("FFTW cannot transform the PME grid");
    return {plan, [](typename Library::Plan* owned) {
              const std::scoped_lock lock(fftw_planner);
              Library::destroy(owned);
            }};
  }

  Vec3i size() const { return kernel_.spectrum.size; }
  int sign() const { return kernel_.forward ? FFTW_FORWARD : FFTW_BACKWARD; }
  auto* at(int x, int y) const {
    const Spectrum<Real, sets>& spectrum = kernel_.spectrum;
    return reinterpret_cast<typename Library::Pair*>(spectrum.values +
                                                     spectrum.index(x * size().y + y, 0));
  }
  Real* real_plane(int x) const {
    return kernel_.grid + static_cast<std::int64_t>(x) * size().y * size().z;
  }

  /// One plan serves all planes: the sizes of a grid are even, so they are aligned alike, modulo
  /// the 16 bytes that FFTW looks at. The way back to a real grid overwrites the spectrum.
  auto* plan_plane() const {
    const int shape[] = {size().y, size().z};
    if (sets == 2) {
      return Library::plan_complex(2, shape, 1, at(0, 0), nullptr, 1, 0, at(0, 0), nullptr, 1, 0,
                                   sign(), FFTW_ESTIMATE);
    }
    if (kernel_.forward) {
      return Library::plan_from_real(shape[0], shape[1], real_plane(0), at(0, 0), FFTW_ESTIMATE);
    }
    return Library::plan_to_real(shape[0], shape[1], at(0, 0), real_plane(0), FFTW_ESTIMATE);
  }

  /// All lines of one y. A plan holds for the other y only if their lines are aligned alike.
  auto* plan_lines() const {
    const int depth = kernel_.spectrum.depth();
    const int length = size().x;
    const bool alike = depth * sizeof(Complex<Real>) % 16 == 0;
    return Library::plan_complex(1, &length, depth, at(0, 0), nullptr, size().y * depth, 1,
                                 at(0, 0), nullptr, size().y * depth, 1, sign(),
                                 FFTW_ESTIMATE | (alike ? 0U : FFTW_UNALIGNED));
  }

  void transform_planes() const {
    parallel_for(threads_, size().x, [&](int x) {
      if (sets == 2) {
        Library::run_complex(plane_.get(), at(x, 0), at(x, 0));
      } else if (kernel_.forward) {
        Library::run_from_real(plane_.get(), real_plane(x), at(x, 0));
      } else {
        Library::run_to_real(plane_.get(), at(x, 0), real_plane(x));
      }
    });
  }

  FourierTransform<Real, sets> kernel_;
  int threads_;
  Plan plane_, lines_;
};

template <class Real, int sets>
Launcher make_launcher(const FourierTransform<Real, sets>& kernel, Backend& backend) {
  return CpuTransform<Real, sets>(kernel, backend.threads);
}

}  // namespace polmd
