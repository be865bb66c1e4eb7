#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "forces/dipole_series.hpp"
#include "forces/particle_mesh.hpp"
#include "forces/predictor.hpp"
#include "forces/screening_tables.hpp"
#include "forces/uniform_field.hpp"
#include "physics/units.hpp"

namespace polmd {

/// The induced dipoles, as the sequence of the stages in ops/dipole_solver.hpp.
template <class Real, int sets>
class DipoleSolver {
 public:
  /// What the solver works on. It finds its guess in the sources, and leaves its answer there.
  struct Problem {
    PairList<Real> list, closest;
    const ScreeningTables<Real>& screening;
    const ParticleMesh<Real, sets>* mesh;  ///< null without Ewald
    const UniformField* uniform;           ///< may be null
    Padded<SiteSource<Real, sets>>* sources;
    const Polarizability<Real>* polarizabilities;
    const Symmetric<Real>* stiffening;  ///< null without exchange polarization
    const int* slots;
    const int* atom_of_slot;
  };

  DipoleSolver(const DeviceState& state, const Polarization& model, Predictor predictor)
      : state_(state),
        ewald_(model.ewald),
        convergence_(convergence(model)),
        depth_(model.mutual() ? history_depth(predictor) : 0),
        coefficients_(state.device, coefficient_table(predictor)),
        solutions_(state.device, static_cast<std::size_t>(depth_) * state.atom_count),
        vectors_(state.device, std::size_t{5} * state.atom_count),
        scalars_(state.device),
        counts_(state.device) {
    if (!model.mutual()) series_.emplace(state, model.series);
  }

  /// Null if the dipoles are mutual.
  const DipoleSeries<Real, sets>* series() const { return series_ ? &*series_ : nullptr; }

  DipoleHistory<Real, sets> history() const {
    return {depth_,
            state_.atom_count,
            solutions_.data(),
            coefficients_.data(),
            &counts_.data()->solves,
            aside_flag()};
  }

  std::int64_t* aside_flag() const { return &counts_.data()->aside; }

  /// The residual of the guess. `prepare_list` runs beside the first pass over the mesh.
  Program begin(const Problem& problem, Program prepare_list) const {
    if (problem.uniform) prepare_list.then(problem.uniform->find(problem.sources, true));
    prepare_list.then(problem.screening.template with_screening<sets>(
        ewald_, true, [&]<class Screening>(const Screening& screening) {
          return Program().launch(
              ResidualPairs<Screening, sets>{{problem.list, screening, vectors(problem),
                                              problem.uniform ? problem.uniform->value() : nullptr},
                                             problem.sources});
        }));
    return Program()
        .concurrently(
            {problem.mesh ? problem.mesh->potential(problem.sources) : Program(), prepare_list})
        .then(with_mesh_field(problem, residual_stage(problem)));
  }

  /// The rest of the solve.
  Program finish(const Problem& problem) const {
    if (series_) return sum_series(problem, *series_);
    const SolverVectors<Real, sets> all = vectors(problem);
    const Program iteration =
        apply_matrix(problem, all.preconditioned, Advance<Real, sets>{state_.atom_count, all})
            .then(precondition(problem, false));
    return precondition(problem, true)
        .repeat_while(&scalars_.data()->running, iteration)
        .launch(Peek<Real, sets>{state_.atom_count, problem.slots, problem.sources,
                                 all.preconditioned, history()});
  }

  SolveCounts counts() const { return counts_.download(); }
  std::vector<Region> memory() const { return {solutions_.region(), counts_.region()}; }

 private:
  /// POLAR-EPS bounds the root mean square residual of the polarizable atoms, in Debye/Å³. Users of
  /// a loose bound count on Tinker's three iterations, so a solve ends sooner only if it also meets
  /// Tinker's default bound.
  static Convergence convergence(const Polarization& model) {
    const auto bound = [&](double debye) {
      return std::max(1, model.polarizable_count) * power<2>(debye / units::debyes);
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
    return {problem.sources,    problem.polarizabilities,
            problem.stiffening, vector(0),
            vector(1),          vector(2),
            vector(3),          vector(4),
            scalars_.data()};
  }

  template <class Stage>
  static Program with_mesh_field(const Problem& problem, const Stage& stage) {
    return problem.mesh ? problem.mesh->gather(stage) : Program().launch(stage);
  }

  FirstResidual<Real, sets> residual_stage(const Problem& problem) const {
    return {state_.atom_count, vectors(problem)};
  }

  /// Computes Az, which `stage` completes with the field of the mesh.
  template <class Stage>
  Program apply_matrix(const Problem& problem, const Padded<Dipoles<Real, sets>>* z,
                       const Stage& stage) const {
    const bool reacts = problem.uniform && problem.uniform->reacts();
    Program pairs = reacts ? problem.uniform->find(z, false) : Program();
    pairs.then(problem.screening.template with_mutual_screening<sets>(
        ewald_, [&]<class Screening>(const Screening& screening) {
          return Program().launch(
              ApplyPairs<Screening, sets>{{problem.list, screening, vectors(problem),
                                           reacts ? problem.uniform->value() : nullptr},
                                          z});
        }));
    return Program()
        .concurrently({problem.mesh ? problem.mesh->potential(z, &scalars_.data()->mesh_curvature)
                                    : Program(),
                       pairs})
        .then(with_mesh_field(problem, stage));
  }

  Program precondition(const Problem& problem, bool first) const {
    // The series would have 1. Beyond 0.7, aromatic rings make the preconditioner nearly singular.
    const auto coupling = static_cast<Real>(0.6);
    const SolverVectors<Real, sets> all = vectors(problem);
    return problem.screening.template with_mutual_screening<sets>(
        ewald_, [&]<class Screening>(const Screening& screening) {
          return Program().launch(
              Precondition<Screening, sets>{{problem.closest, screening, all, nullptr},
                                            all.residual,
                                            coupling,
                                            first,
                                            convergence_,
                                            counts_.data(),
                                            state_.atom_count,
                                            problem.atom_of_slot,
                                            state_.status});
        });
  }

  Program sum_series(const Problem& problem, const DipoleSeries<Real, sets>& series) const {
    Program program;
    for (int order = 0; order < series.size(); ++order) {
      const auto* before = order == 0 ? nullptr : series.order(order - 1);
      if (order > 0) program.then(apply_matrix(problem, before, residual_stage(problem)));
      program.launch(
          NextOrder<Real, sets>{state_.atom_count, vectors(problem), before, series.order(order)});
    }
    return program.launch(ComposeSources<Real, sets>{state_.atom_count, problem.sources,
                                                     series.sum(), problem.sources});
  }

  DeviceState state_;
  std::optional<EwaldSum> ewald_;
  Convergence convergence_;
  int depth_;
  Buffer<Real> coefficients_;
  Buffer<Dipoles<Real, sets>> solutions_;
  Buffer<Padded<Dipoles<Real, sets>>> vectors_;
  Scalar<SolverScalars> scalars_;
  Scalar<SolveCounts> counts_;
  std::optional<DipoleSeries<Real, sets>> series_;
};

}  // namespace polmd
