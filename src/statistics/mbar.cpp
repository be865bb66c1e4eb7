// MBAR's free energies f minimize the convex Σₙ ln Σₖ Nₖ exp(fₖ − uₖₙ) − Σₖ Nₖ fₖ. The terms of the
// inner sum, normalized, are the chances pₖₙ that sample n comes from state k.
#include "statistics/mbar.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <Eigen/Cholesky>
#include <Eigen/Core>

namespace polmd {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using Windows = std::span<const std::span<const double>>;

/// The objective and what derives from it, at some free energies.
struct Point {
  VectorXd free_energies;
  double objective = 0;
  VectorXd counts;                ///< Nₖ
  std::vector<MatrixXd> chances;  ///< for each window, a column of pₖₙ for each sample
  VectorXd gradient;
  MatrixXd shared;  ///< Σₙ pᵢₙ pⱼₙ

  Point(Windows windows, VectorXd at) : free_energies(std::move(at)), counts(free_energies.size()) {
    const Index size = counts.size();
    for (Index k = 0; k < size; ++k) counts[k] = static_cast<double>(windows[k].size());
    counts /= static_cast<double>(size);
    const VectorXd log_weights = free_energies.array() + counts.array().log();
    gradient = -counts;
    shared = MatrixXd::Zero(size, size);
    for (Index own = 0; own < size; ++own) {
      MatrixXd& window = chances.emplace_back(
          Eigen::Map<const MatrixXd>(windows[own].data(), size, std::ssize(windows[own]) / size));
      for (auto sample : window.colwise()) objective += to_chances(sample, log_weights, own);
      gradient += window.rowwise().sum();
      shared.noalias() += window * window.transpose();
    }
  }

  /// Turns a sample's potentials into its chances, and returns its part of the objective. All is
  /// taken relative to its own state, which keeps the numbers small.
  static double to_chances(Eigen::Ref<VectorXd> sample, const VectorXd& log_weights, Index own) {
    const double own_potential = sample[own];
    sample = (log_weights.array() - log_weights[own]) - (sample.array() - own_potential);
    const double largest = sample.maxCoeff();
    for (double& value : sample) value = std::exp(value - largest);
    const double sum = sample.sum();
    sample /= sum;
    return largest + std::log(sum);
  }

  /// The Hessian is singular: a constant may be added to all f, or to any group of states that
  /// overlaps with no other. This much on its diagonal holds those directions still.
  double damping() const { return 1e-11 * counts.sum(); }

  /// The Hessian, whose rows sum to zero, solved for a vector that sums to zero.
  VectorXd solve(const VectorXd& right) const {
    MatrixXd hessian = -shared;
    hessian.diagonal().setZero();
    const VectorXd diagonal = damping() - hessian.rowwise().sum().array();
    hessian.diagonal() = diagonal;
    const VectorXd solution = hessian.ldlt().solve(right);
    return solution.array() - solution.mean();
  }
};

/// Newton's method, whose steps are halved until they lower the objective.
Point minimize(Windows windows, const VectorXd& guess) {
  constexpr int most_iterations = 100;
  constexpr int most_halvings = 60;
  // The decrement is the square of the distance from the minimum, in standard errors.
  constexpr double converged = 1e-12;
  constexpr double within_rounding = 1e-4;
  Point point(windows, guess);
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    VectorXd step = point.solve(point.gradient);
    const double decrement = step.dot(point.gradient);
    if (decrement < converged) break;
    Point next(windows, point.free_energies - step);
    for (int halving = 0; halving < most_halvings; ++halving) {
      if (decrement < within_rounding || next.objective < point.objective) break;
      step /= 2;
      next = Point(windows, point.free_energies - step);
    }
    point = std::move(next);
  }
  return point;
}

}  // namespace

struct Mbar::Solution : Point {
  /// How a change in each entry of the gradient moves the difference between two states.
  VectorXd response(Index from, Index to) const {
    return solve(VectorXd::Unit(counts.size(), from) - VectorXd::Unit(counts.size(), to));
  }
};

Mbar::Mbar(Windows windows, std::span<const double> guess)
    : solution_(std::make_unique<Solution>(Solution{
          minimize(windows, Eigen::Map<const VectorXd>(guess.data(), std::ssize(guess)))})) {}

Mbar::~Mbar() = default;

Estimate Mbar::difference(int from, int to, Sampling sampling) const {
  if (from == to) return {};
  return {solution_->free_energies[to] - solution_->free_energies[from],
          std::max(error_of_sum(influences(from, to), sampling), independent_error(from, to))};
}

double Mbar::independent_error(int from, int to) const {
  const VectorXd response = solution_->response(from, to);
  const double softness = response[from] - response[to];
  const bool held_by_damping = solution_->damping() * response.squaredNorm() > softness / 2;
  if (held_by_damping) return std::numeric_limits<double>::infinity();
  const VectorXd& counts = solution_->counts;
  return std::sqrt(std::max(0.0, softness - 1 / counts[from] - 1 / counts[to]));
}

std::vector<Series> Mbar::influences(int from, int to) const {
  const VectorXd response = solution_->response(from, to);
  std::vector<Series> series;
  for (const MatrixXd& window : solution_->chances) {
    Series& influences = series.emplace_back();
    for (const auto sample : window.colwise()) influences.push_back(sample.dot(response));
  }
  return series;
}

double Mbar::overlap(int state, int other) const {
  return solution_->shared(state, other) / solution_->counts[state];
}

}  // namespace polmd
