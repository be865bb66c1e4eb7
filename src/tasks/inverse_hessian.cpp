#include "tasks/inverse_hessian.hpp"

#include <cstddef>

namespace polmd {
namespace {

/// The curvature assumed while none is known: that of a stiff bond, in kcal/mol/Å².
constexpr double first_curvature = 1000;

}  // namespace

InverseHessian::InverseHessian(Device& device, int atom_count)
    : device_(device),
      ring_on_device_(device),
      scalars_(device),
      steps_(device, std::size_t{SecantRing::size} * atom_count),
      changes_(device, steps_.size()),
      product_(device, atom_count) {
  forget();
  Program program;
  for (int turn = 0; turn <= RecursionTurn::last; ++turn) {
    program.launch(RecursionTurn{atom_count, turn, ring_on_device_.data(), steps_.data(),
                                 changes_.data(), scalars_.data(), product_.data()});
  }
  recursion_ = device.compile(program);
}

void InverseHessian::learn(const AtomVectors& s, const AtomVectors& y) {
  const double curvature = dot(s, y);
  if (!(curvature > 0)) return;
  ring_.newest = ring_.place(SecantRing::size - 1);
  ring_.inverse_curvatures[ring_.newest] = 1 / curvature;
  ring_.scale = curvature / dot(y, y);
  const std::size_t first = ring_.newest * s.size();
  device_.copy(steps_.data() + first, s.data(), s.size() * sizeof(Vec3d));
  device_.copy(changes_.data() + first, y.data(), y.size() * sizeof(Vec3d));
}

bool InverseHessian::forget() {
  const bool had_learnt = ring_.inverse_curvatures[ring_.newest] > 0;
  ring_ = {.newest = 0, .scale = 1 / first_curvature, .inverse_curvatures = {}};
  return had_learnt;
}

AtomVectors InverseHessian::times(const AtomVectors& vector) {
  ring_on_device_.upload(ring_);
  product_.upload(vector);
  recursion_->run();
  return product_.download();
}

}  // namespace polmd
