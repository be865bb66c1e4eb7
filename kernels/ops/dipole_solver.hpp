// The stages that solve Aμ = E for the induced dipoles, with A = 1/α + K − T. K is the 3 × 3
// block by which exchange polarization stiffens an atom.
//
// The method is preconditioned conjugate gradients in the form of Chronopoulos and Gear, J. Comput.
// Appl. Math. 25, 153 (1989). It applies A to the preconditioned residual z and keeps s = Ap by a
// recurrence, so an iteration needs one update of the vectors instead of two. Both sets of dipoles
// have the same A, and are solved as one system.
#pragma once

#include <cmath>
#include <cstdint>

#include "ops/multipole_pairs.hpp"

namespace polmd {

struct SolverScalars {
  double residual_product;  ///< r·z
  double previous_product;  ///< r·z of the iteration before; 0 starts a new direction
  double previous_length;
  double pair_curvature, mesh_curvature;  ///< the two parts of z·Az
  int iteration;
  int running;
  int diagonal;  ///< whether the preconditioner has fallen back to α alone

  template <class Real>
  struct Step {
    Real memory;  ///< p = z + memory · p
    Real length;  ///< μ += length · p; 0 unless A is positive along p
  };

  template <class Real>
  POLMD_INLINE Step<Real> step() const {
    const auto product = static_cast<Real>(residual_product);
    const Real memory = previous_product > 0 ? product / static_cast<Real>(previous_product) : 0;
    const Real curvature = static_cast<Real>(pair_curvature + mesh_curvature) -
                           (memory > 0 ? memory * product / static_cast<Real>(previous_length) : 0);
    return {memory, curvature > 0 ? product / curvature : 0};
  }
};

struct SolveCounts {
  std::int64_t solves, iterations;
  /// While it is set, a solve starts from the latest solution and is neither counted nor recorded.
  std::int64_t aside;
};

/// One value for each slot. The solution μ is the induced part of the sources.
template <class Real, int sets>
struct SolverVectors {
  using Vector = Padded<Dipoles<Real, sets>>;

  Padded<SiteSource<Real, sets>>* sources;
  const Polarizability<Real>* polarizabilities;
  const Symmetric<Real>* stiffening;  ///< K; null if it is 0
  Vector* pair_part;       ///< the real-space part of −r or of Az, until the mesh adds its own
  Vector* residual;        ///< αr
  Vector* preconditioned;  ///< z
  Vector* direction;       ///< p
  Vector* product;         ///< αAp
  SolverScalars* scalars;

  /// (1/α + K)⁻¹ r, from αr.
  POLMD_INLINE Dipoles<Real, sets> stiffened(int slot, Dipoles<Real, sets> dipoles) const {
    if (stiffening == nullptr) return dipoles;
    const Symmetric<Real> block =
        diagonal(Real(1)) + polarizabilities[slot].value * stiffening[slot];
    POLMD_UNROLL
    for (int set = 0; set < sets; ++set) dipoles[set] = solve(block, dipoles[set]);
    return dipoles;
  }
};

/// What all three pair kernels of the solver share: each sums minus the field of each set.
template <class Screening, int sets>
struct FieldKernel {
  using Real = typename Screening::Real;
  static constexpr bool heavy = false;
  template <class T>
  using Sums = Dipoles<T, sets>;

  PairList<Real> list;
  Screening screening;
  SolverVectors<Real, sets> vectors;
  const Dipoles<double, 2>* uniform_field;  ///< may be null

  template <class T>
  POLMD_INLINE static void subtract_fields(const Dipoles<T, sets>& dipoles, const Vec3<T>& r,
                                           const Ladder<T>& ladder, Sums<T>& sums) {
    POLMD_UNROLL
    for (int set = 0; set < sets; ++set)
      subtract_field(PointDipole<T>{dipoles[set]}, r, ladder, sums[set]);
  }

  /// Adds the part of Aμ that a slot's own dipoles make, and takes away the uniform field.
  POLMD_INLINE Sums<Real> completed(int slot, const Dipoles<Real, sets>& own,
                                    Sums<Real> sums) const {
    sums = sums.plus(vectors.polarizabilities[slot].inverse - screening.self_field(), own);
    POLMD_UNROLL
    for (int set = 0; set < sets; ++set) {
      if (vectors.stiffening != nullptr) sums[set] += vectors.stiffening[slot] * own[set];
      if (uniform_field != nullptr) sums[set] -= convert<Real>((*uniform_field)[set]);
    }
    return sums;
  }
};

/// The real-space part of the first residual E − Aμ₀: the field of the permanent multipoles and of
/// the guess together.
template <class Screening, int sets>
struct ResidualPairs : FieldKernel<Screening, sets> {
  using Real = typename Screening::Real;
  static constexpr const char* stage = "first residual, pairs";
  static constexpr bool visits_far = true;
  template <class T>
  using Atom = SiteSource<T, sets>;

  const Padded<Atom<Real>>* atoms;

  template <class T, class Lanes>
  POLMD_INLINE void far(const Atom<T>& /*own*/, const Atom<T>& other, const Pair<T, Lanes>& pair,
                        Dipoles<T, sets>& sums) const {
    const Ladder<T> ladder = this->screening.far(pair);
    subtract_field(other.total(), pair.r, ladder, sums[0]);
    if constexpr (sets == 2)
      subtract_field(PointDipole<T>{other.induced[1]}, pair.r, ladder, sums[1]);
  }

  template <class T, class Lanes>
  POLMD_INLINE void near(const Atom<T>& /*own*/, const Atom<T>& other, const Pair<T, Lanes>& pair,
                         Dipoles<T, sets>& sums) const {
    const auto ladders = this->screening.near(pair);
    subtract_field(other.permanent, pair.r, ladders.other_mean, sums[0]);
    if constexpr (Screening::Damping::cores_induce) {
      subtract_field(PointCharge<T>{ladders.scales.mean * ladders.smearing.other_core}, pair.r,
                     ladders.smearing.other, sums[0]);
    }
    if constexpr (sets == 2) subtract_field(other.permanent, pair.r, ladders.difference, sums[1]);
    this->subtract_fields(other.induced, pair.r, ladders.mutual, sums);
  }

  POLMD_INLINE void store(int slot, Dipoles<Real, sets> sums) const {
    sums[0] -= this->screening.self_field() * atoms[slot].permanent.dipole;
    this->vectors.pair_part[slot] = {this->completed(slot, atoms[slot].induced, sums)};
  }
};

/// Completes the first residual with the field of the mesh.
template <class Real, int sets>
struct FirstResidual {
  static constexpr const char* stage = "first residual, gather";
  int count;
  SolverVectors<Real, sets> vectors;

  POLMD_INLINE void operator()(int slot, const Dipoles<Real, sets>& mesh_field = {}) const {
    vectors.residual[slot] = {
        mesh_field.plus(-1, vectors.pair_part[slot]).times(vectors.polarizabilities[slot].value)};
  }
};

/// The real-space part of Az.
template <class Screening, int sets>
struct ApplyPairs : FieldKernel<Screening, sets> {
  using Real = typename Screening::Real;
  static constexpr const char* stage = "solver, pairs";
  static constexpr bool visits_far = true;
  template <class T>
  using Atom = Dipoles<T, sets>;

  const Padded<Atom<Real>>* atoms;

  template <class T, class Lanes>
  POLMD_INLINE void far(const Atom<T>& /*own*/, const Atom<T>& other, const Pair<T, Lanes>& pair,
                        Dipoles<T, sets>& sums) const {
    this->subtract_fields(other, pair.r, this->screening.far(pair), sums);
  }

  template <class T, class Lanes>
  POLMD_INLINE void near(const Atom<T>& /*own*/, const Atom<T>& other, const Pair<T, Lanes>& pair,
                         Dipoles<T, sets>& sums) const {
    this->subtract_fields(other, pair.r, this->screening.near(pair).mutual, sums);
  }

  POLMD_INLINE Total store(int slot, const Dipoles<Real, sets>& sum) const {
    const Dipoles<Real, sets> own = atoms[slot];
    const Dipoles<Real, sets> product = this->completed(slot, own, sum);
    this->vectors.pair_part[slot] = {product};
    return {dot(own, product)};
  }

  POLMD_INLINE void finish(Total sum) const { this->vectors.scalars->pair_curvature = sum.value; }
};

/// Completes Az with the field of the mesh, takes the new direction, and steps along it.
template <class Real, int sets>
struct Advance {
  static constexpr const char* stage = "solver, gather and advance";
  int count;
  SolverVectors<Real, sets> vectors;

  POLMD_INLINE void operator()(int slot, const Dipoles<Real, sets>& mesh_field = {}) const {
    using Vector = Dipoles<Real, sets>;
    const auto [memory, length] = vectors.scalars->template step<Real>();
    const Vector dipoles = vectors.sources[slot].induced;
    const Vector residual = vectors.residual[slot];
    Vector direction = vectors.preconditioned[slot];
    Vector product =
        mesh_field.plus(-1, vectors.pair_part[slot]).times(-vectors.polarizabilities[slot].value);
    if (memory > 0) {
      direction = direction.plus(memory, vectors.direction[slot]);
      product = product.plus(memory, vectors.product[slot]);
    }
    vectors.direction[slot] = {direction};
    vectors.product[slot] = {product};
    vectors.sources[slot].induced = dipoles.plus(length, direction);
    vectors.residual[slot] = {residual.plus(-length, product)};
  }
};

/// When a solve ends.
struct Convergence {
  double tolerance;    ///< the bound on Σ|r|² of either set, (e/Å²)²
  double early_bound;  ///< the bound before `usual_iterations`
  int usual_iterations, most_iterations;
};

/// z = αr + c αTαr over the closest pairs, the start of the series for the inverse of A. Also
/// measures the residual and decides whether to go on.
template <class Screening, int sets>
struct Precondition : FieldKernel<Screening, sets> {
  using Real = typename Screening::Real;
  static constexpr const char* stage = "solver, preconditioner";
  static constexpr bool visits_far = false;
  template <class T>
  using Atom = Dipoles<T, sets>;

  const Padded<Atom<Real>>* atoms;
  Real coupling;  ///< c
  bool first;     ///< of a solve
  Convergence convergence;
  SolveCounts* counts;
  int atom_count;
  const int* atom_of_slot;
  Status* status;

  struct Sum {
    double product = 0, squared = 0, crossed = 0;

    POLMD_INLINE void merge(const Sum& other) {
      product += other.product;
      squared += other.squared;
      crossed += other.crossed;
    }
  };

  template <class T, class Lanes>
  POLMD_INLINE void near(const Atom<T>& /*own*/, const Atom<T>& other, const Pair<T, Lanes>& pair,
                         Dipoles<T, sets>& sums) const {
    this->subtract_fields(other, pair.r, this->screening.near(pair).bare_mutual, sums);
  }

  POLMD_INLINE Sum store(int slot, const Dipoles<Real, sets>& sums) const {
    const Polarizability<Real> polarizability = this->vectors.polarizabilities[slot];
    const bool fallen_back = !first && this->vectors.scalars->diagonal != 0;
    const Dipoles<Real, sets> z =
        this->vectors.stiffened(slot, atoms[slot])
            .plus(fallen_back ? 0 : -coupling * polarizability.value, sums);
    const Dipoles<Real, sets> r = atoms[slot].times(polarizability.inverse);
    this->vectors.preconditioned[slot] = {z};
    return {dot(r, z), dot(r, r), dot(r.mean(), r.difference())};
  }

  POLMD_INLINE void finish(const Sum& sum) const {
    SolverScalars now{};
    bool positive = true;
    if (first) {
      counts->solves += 1 - counts->aside;
    } else {
      now = *this->vectors.scalars;
      now.previous_length = now.template step<Real>().length;
      now.previous_product = now.previous_length > 0 ? now.residual_product : 0;
      positive = now.previous_length > 0 || now.residual_product == 0;
      ++now.iteration;
      counts->iterations += 1 - counts->aside;
    }
    // The larger of Σ|rᵈ|² and Σ|rᵖ|².
    const double squared = sum.squared + 2 * std::abs(sum.crossed);
    const bool converged = squared < convergence.tolerance;
    // A preconditioner that is not positive costs one empty step, and is not used again.
    now.residual_product = greater(sum.product, 0.0);
    if (sum.product < 0) now.diagonal = 1;
    if (!converged &&
        (!positive || !std::isfinite(squared) || now.iteration >= convergence.most_iterations)) {
      status->raise(Fault::dipoles_diverged, worst_atom());
    }
    const bool done = converged && (now.iteration >= convergence.usual_iterations ||
                                    squared < convergence.early_bound);
    now.running = status->healthy() && !done ? 1 : 0;
    *this->vectors.scalars = now;
  }

 private:
  POLMD_INLINE int worst_atom() const {
    if (!status->healthy()) return -1;
    int worst = 0;
    for (int slot = 0; slot < atom_count && std::isfinite(dot(atoms[worst], atoms[worst]));
         ++slot) {
      if (!(dot(atoms[slot], atoms[slot]) <= dot(atoms[worst], atoms[worst]))) worst = slot;
    }
    return atom_of_slot[worst];
  }
};

/// Adds the last estimate of the error, which costs no product with A, and records the solution.
template <class Real, int sets>
struct Peek {
  static constexpr const char* stage = "solver, peek";
  int count;
  const int* slots;
  Padded<SiteSource<Real, sets>>* sources;
  const Padded<Dipoles<Real, sets>>* correction;
  DipoleHistory<Real, sets> history;

  POLMD_INLINE void operator()(int atom) const {
    const int slot = slots[atom];
    const Dipoles<Real, sets> dipoles = sources[slot].induced.plus(1, correction[slot]);
    sources[slot].induced = dipoles;
    history.record(atom, dipoles);
  }
};

}  // namespace polmd
