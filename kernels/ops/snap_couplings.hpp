// The Clebsch-Gordan products of SNAP's density with itself, as tables that every atom walks alike.
//
// The product of two entries of the density goes to the same (m, m′) of every level that their
// levels couple to. So each is formed once for up to three levels, which saves most of the loads.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "physics/complex.hpp"

namespace polmd {

inline constexpr int coupled_levels = 3;

/// Two entries of the density, and the factor on their product for each level.
template <class Real>
struct alignas(16) CouplingTerm {
  std::uint16_t left, right;
  std::array<Real, coupled_levels> factors;
};

/// Terms that add up to one entry of Z for each level, and what each is weighted by: the slope of
/// the energy along a component of the bispectrum, or an entry of the density.
struct alignas(16) CouplingRun {
  int first, end;
  std::array<std::uint16_t, coupled_levels> weights;
};

/// Runs that add up to entries of the adjoint, or to components of the bispectrum.
struct CouplingTask {
  int first, end;
  int output_count;
  std::array<int, coupled_levels> outputs;
};

/// A GPU thread would load a struct of mixed types field by field.
template <class Value>
POLMD_INLINE Value load_whole(const Value& stored) {
#ifdef __CUDA_ARCH__
  int4 pieces[sizeof(Value) / sizeof(int4)];
  POLMD_UNROLL
  for (int piece = 0; int4 & loaded : pieces) {
    loaded = __ldg(reinterpret_cast<const int4*>(&stored) + piece++);
  }
  Value value;
  memcpy(&value, pieces, sizeof value);
  return value;
#else
  return stored;
#endif
}

template <class Real>
struct Couplings {
  int task_count;
  const CouplingTask* tasks;  ///< the longest first
  const CouplingRun* runs;
  const CouplingTerm<Real>* terms;

  /// Sets each output of a task to the sum of `weigh(weights[i], Z)` over the runs.
  template <class T, class Density, class Weights, class Weigh, class Outputs>
  POLMD_INLINE void contract(int index, const Density& density, const Weights& weights,
                             const Weigh& weigh, const Outputs& outputs) const {
    const CouplingTask task = tasks[index];
    std::remove_reference_t<decltype(outputs[0])> sums[coupled_levels]{};
    for (int place = task.first; place < task.end; ++place) {
      const CouplingRun run = load_whole(runs[place]);
      Complex<T> z[coupled_levels]{};
      for (int next = run.first; next < run.end; ++next) {
        const CouplingTerm<Real> term = load_whole(terms[next]);
        const Complex<T> product = density[term.left] * density[term.right];
        POLMD_UNROLL
        for (int level = 0; level < coupled_levels; ++level) {
          z[level] += T(term.factors[level]) * product;
        }
      }
      POLMD_UNROLL
      for (int level = 0; level < coupled_levels; ++level) {
        sums[level] += weigh(weights[run.weights[level]], z[level]);
      }
    }
    POLMD_UNROLL
    for (int level = 0; level < coupled_levels; ++level) {
      if (level < task.output_count) outputs[task.outputs[level]] = sums[level];
    }
  }
};

}  // namespace polmd
