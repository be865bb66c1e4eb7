#include "model/inactive_atoms.hpp"

#include "model/keywords.hpp"

namespace polmd {
namespace {

/// "x y z R" or "atom R". The sphere has no periodic images.
void activate_sphere(const Record& line, std::span<const Vec3d> positions,
                     InactiveAtoms& inactive) {
  if (line.size() != 2 && line.size() != 4) {
    throw line.error("expected an atom and a radius, or x, y, z and a radius");
  }
  const Vec3d centre = line.size() == 2
                           ? positions[line.atom(0, static_cast<int>(positions.size()))]
                           : Vec3d{line.real(0), line.real(1), line.real(2)};
  const double radius = line.real(line.size() - 1);
  if (radius <= 0) throw line.error_at(line.size() - 1, "expected a positive radius");
  for (std::size_t atom = 0; atom < positions.size(); ++atom) {
    if (norm(positions[atom] - centre) <= radius) inactive.flags[atom] = 0;
  }
}

}  // namespace

IndexRows InactiveAtoms::free_groups(const IndexRows& groups) const {
  return groups.rows_where([&](int group) {
    return std::ranges::none_of(groups[group], [this](int atom) { return has(atom); });
  });
}

InactiveAtoms choose_inactive_atoms(const Keywords& keywords, std::span<const Vec3d> positions) {
  const Record* last = keywords.latest({"active", "inactive", "active-sphere"});
  if (last == nullptr) return {};
  const int count = static_cast<int>(positions.size());
  InactiveAtoms inactive;
  inactive.flags.assign(count, keywords.has("active-sphere") ? 1 : 0);
  for (const Record& line : keywords.records("active-sphere")) {
    activate_sphere(line, positions, inactive);
  }
  for (const int atom : keywords.listed_atoms("inactive", count)) inactive.flags[atom] = 1;
  if (keywords.has("active")) inactive.flags.assign(count, 1);
  for (const int atom : keywords.listed_atoms("active", count)) inactive.flags[atom] = 0;

  if (inactive.count() == count) throw last->error("no atom is left active");
  return inactive.count() == 0 ? InactiveAtoms{} : inactive;
}

}  // namespace polmd
