#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "forces/particle_mesh.hpp"
#include "forces/predictor.hpp"
#include "ops/dipole_solver.hpp"
#include "physics/units.hpp"

namespace polmd {

/// The induced dipoles, as the sequence of the stages in ops/dipole_solver.hpp.
template <class Real, int sets>
class DipoleSolver {
 public:
  /// What the solver works on. It finds its guess in the sources, and leaves its answer there.
  struct Problem {
    PairList<Real> list, closest;
    Screening<Real> screening;
    const ParticleMesh<Real, sets>* mesh;  ///< null without Ewald
    Padded<SiteSource<Real, sets>>* sources;
    const Polarizability<Real>* polarizabilities;
    const int* slots;
    const int* atom_of_slot;
  };

  DipoleSolver(const DeviceState& state, const Polarization& model, Predictor predictor)
      : state_(state),
        mutual_(model.mutual),
        convergence_(convergence(model)),
        depth_(model.mutual ? history_depth(predictor) : 0),
        coefficients_(state.device, coefficient_table(predictor)),
        solutions_(state.device, static_cast<std::size_t>(depth_) * state.atom_count),
        vectors_(state.device, std::size_t{5} * state.atom_count),
        scalars_(state.device),
        counts_(state.device) {}

  DipoleHistory<Real, sets> history() const {
    return {depth_,
            state_.atom_count,
            solutions_.data(),
            coefficients_.data(),
            &counts_.data()->solves,
            aside_flag()};
  }

  std::int64_t* aside_flag() const { return &counts_.data()->aside; }

  /// `prepare_list` makes the list ready, beside the first pass over the mesh.
  Program solve(const Problem& problem, Program prepare_list) const {
    const int count = state_.atom_count;
    const FieldKernel<Real, sets> pairs{problem.list, problem.screening, vectors(problem)};
    Program program;
    program
        .concurrently({problem.mesh ? problem.mesh->potential(problem.sources) : Program(),
                       prepare_list.launch(ResidualPairs<Real, sets>{pairs, problem.sources})})
        .then(with_mesh_field(problem, FirstResidual<Real, sets>{count, pairs.vectors}));
    if (mutual_) {
      program.launch(precondition(problem, pairs, true))
          .repeat_while(&scalars_.data()->running, iteration(problem, pairs));
    }
    // Direct dipoles are αE: the first residual times α, added to a guess of zero.
    return program.launch(Peek<Real, sets>{
        count, problem.slots, problem.sources,
        mutual_ ? pairs.vectors.preconditioned : pairs.vectors.residual, history()});
  }

  SolveCounts counts() const { return counts_.download(); }
  std::vector<Region> memory() const { return {solutions_.region(), counts_.region()}; }

 private:
  /// POLAR-EPS bounds the root mean square residual of the polarizable atoms, in Debye/Å³. Users of
  /// a loose bound count on Tinker's three iterations, so only Tinker's default bound ends one
  /// sooner.
  static Convergence convergence(const Polarization& model) {
    const auto polarizable = std::ranges::count_if(
        model.sites, [](const Polarization::Site& site) { return site.polarizability != 0; });
    const auto bound = [&](double debye) {
      return std::max(1.0, static_cast<double>(polarizable)) * power<2>(debye / units::debyes);
    };
    return {bound(model.tolerance), bound(1e-6), std::min(3, model.iteration_limit),
            model.iteration_limit};
  }

  std::vector<Real> coefficient_table(Predictor predictor) const {
    std::vector<Real> table;
    for (int known = 1; known <= depth_; ++known) {
      for (const double weight : predictor_weights(predictor, known))
        table.push_back(static_cast<Real>(weight));
      table.resize(table.size() + depth_ - known);
    }
    return table;
  }

  SolverVectors<Real, sets> vectors(const Problem& problem) const {
    const auto vector = [this](std::ptrdiff_t n) {
      return vectors_.data() + n * state_.atom_count;
    };
    return {problem.sources, problem.polarizabilities, vector(0), vector(1), vector(2), vector(3),
            vector(4),       scalars_.data()};
  }

  template <class Stage>
  static Program with_mesh_field(const Problem& problem, const Stage& stage) {
    return problem.mesh ? problem.mesh->gather(stage) : Program().launch(stage);
  }

  Program iteration(const Problem& problem, const FieldKernel<Real, sets>& pairs) const {
    const auto* z = pairs.vectors.preconditioned;
    return Program()
        .concurrently({problem.mesh ? problem.mesh->potential(z, &scalars_.data()->mesh_curvature)
                                    : Program(),
                       Program().launch(ApplyPairs<Real, sets>{pairs, z})})
        .then(with_mesh_field(problem, Advance<Real, sets>{state_.atom_count, pairs.vectors}))
        .launch(precondition(problem, pairs, false));
  }

  Precondition<Real, sets> precondition(const Problem& problem, FieldKernel<Real, sets> pairs,
                                        bool first) const {
    pairs.list = problem.closest;
    // The series would have 1. Beyond 0.7, aromatic rings make the preconditioner nearly singular.
    const auto coupling = static_cast<Real>(0.6);
    return {pairs,        pairs.vectors.residual, coupling,          first,
            convergence_, counts_.data(),         state_.atom_count, problem.atom_of_slot,
            state_.status};
  }

  DeviceState state_;
  bool mutual_;
  Convergence convergence_;
  int depth_;
  Buffer<Real> coefficients_;
  Buffer<Dipoles<Real, sets>> solutions_;
  Buffer<Padded<Dipoles<Real, sets>>> vectors_;
  Scalar<SolverScalars> scalars_;
  Scalar<SolveCounts> counts_;
};

}  // namespace polmd
