#include "dynamics/constraint_solver.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace polmd {
namespace {

/// A cluster as a triangle with a closed form, if it is one.
std::optional<SmallCluster> as_triangle(std::vector<Link> links,
                                        const std::vector<double>& masses) {
  const auto is_pinned = [&](const Link& link) { return masses[link.b] == 0; };
  if (links.size() != 3 || std::ranges::any_of(links, is_pinned)) return {};
  const auto joins = [](const Link& link, int a, int b) {
    return std::minmax(link.a, link.b) == std::minmax(a, b);
  };
  for (int turn = 0; turn < 3; ++turn) {
    std::ranges::rotate(links, links.begin() + 1);
    const Link& base = links[0];
    const Link& side = links[1];
    const bool from_base = side.a == base.a || side.a == base.b;
    const auto [end, apex] = from_base ? std::pair(side.a, side.b) : std::pair(side.b, side.a);
    const bool closed = (end == base.a && joins(links[2], apex, base.b)) ||
                        (end == base.b && joins(links[2], apex, base.a));
    if (!closed || side.length != links[2].length || masses[base.a] != masses[base.b]) continue;
    const double half_base = base.length / 2;
    const double height = std::sqrt(side.length * side.length - half_base * half_base);
    return SmallCluster{
        {apex, base.a, base.b, -1}, SmallCluster::Shape::triangle, {height, half_base, 0}};
  }
  return {};
}

/// A cluster as an atom with up to three arms, if it is one.
std::optional<SmallCluster> as_star(const std::vector<Link>& links,
                                    const std::vector<double>& masses) {
  if (links.empty() || links.size() > 3) return {};
  for (const int centre : {links[0].a, links[0].b}) {
    SmallCluster star{{centre, -1, -1, -1}, SmallCluster::Shape::star};
    int arms = 0;
    for (const auto& [a, b, length] : links) {
      if ((a != centre && b != centre) || masses[a] == 0 || masses[b] == 0) break;
      star.lengths[arms++] = length;
      star.atoms[arms] = a + b - centre;
    }
    if (arms == std::ssize(links)) return star;
  }
  return {};
}

/// Adds clusters without constraints for the atoms that are in none yet.
void add_loose_atoms(std::vector<SmallCluster>& clusters, std::size_t atom_count) {
  std::vector<bool> taken(atom_count);
  for (const SmallCluster& cluster : clusters) {
    for (const int atom : cluster.atoms) {
      if (atom >= 0) taken[atom] = true;
    }
  }
  for (int atom = 0, loose = 0; atom < std::ssize(taken); ++atom) {
    if (taken[atom]) continue;
    if (loose % SmallCluster::capacity == 0) clusters.emplace_back();
    clusters.back().atoms[loose++ % SmallCluster::capacity] = atom;
  }
}

/// Moves links that share no atom from `waiting` to the end of `taken`.
void take_round(std::vector<Link>& waiting, std::vector<Link>& taken, int round,
                std::vector<int>& last_rounds) {
  std::vector<Link> left;
  for (const Link& link : waiting) {
    const bool free = last_rounds[link.a] != round && last_rounds[link.b] != round;
    (free ? taken : left).push_back(link);
    if (free) last_rounds[link.a] = last_rounds[link.b] = round;
  }
  waiting = std::move(left);
}

}  // namespace

ConstraintSolver::ConstraintSolver(Device& device, const Motion& motion,
                                   const std::vector<Vec3d>& positions,
                                   const std::vector<double>& masses, const Scheme& scheme)
    : motion_(motion),
      drift_time_(scheme.inner_time_step()),
      tolerance_(scheme.constraint_tolerance),
      origins_(device, positions) {
  const Components clusters = linked_clusters(static_cast<int>(masses.size()), scheme.constraints);
  std::vector<std::vector<Link>> links_of(clusters.members.size());
  for (const auto& [a, b, length] : scheme.constraints) {
    links_of[clusters.index[a]].push_back(masses[a] > 0 ? Link{a, b, length} : Link{b, a, length});
  }

  std::vector<SmallCluster> small;
  std::vector<Link> links;
  std::vector<int> first_round{0};
  std::vector<int> first_link{0};
  std::vector<int> last_rounds(masses.size());
  for (std::vector<Link>& cluster : links_of) {
    if (const auto triangle = as_triangle(cluster, masses)) {
      small.push_back(*triangle);
    } else if (const auto star = as_star(cluster, masses)) {
      small.push_back(*star);
    } else if (!cluster.empty()) {
      while (!cluster.empty()) {
        take_round(cluster, links, static_cast<int>(first_link.size()), last_rounds);
        first_link.push_back(static_cast<int>(links.size()));
      }
      first_round.push_back(static_cast<int>(first_link.size()) - 1);
    }
  }
  add_loose_atoms(small, masses.size());
  small_ = Buffer<SmallCluster>(device, small);
  first_round_ = Buffer<int>(device, first_round);
  first_link_ = Buffer<int>(device, first_link);
  links_ = Buffer<Link>(device, links);
}

Program ConstraintSolver::start() const {
  SmallClusters unmoved = kernel(Held::positions, nullptr);
  unmoved.drift_rate = 0;
  return hold(unmoved, NoStep{}).then(hold(kernel(Held::velocities, nullptr), NoStep{}));
}

Program ConstraintSolver::hold_velocities(Symmetric<double>* virial, const EndStep& end) const {
  const SmallClusters clusters = kernel(Held::velocities, virial);
  return sweep(clusters).launch(HoldAndEndStep{clusters, end});
}

SmallClusters ConstraintSolver::kernel(Held held, Symmetric<double>* virial) const {
  return {{held, motion_, origins_.data(), 1 / drift_time_, virial, tolerance_},
          static_cast<int>(small_.size()),
          small_.data()};
}

Program ConstraintSolver::sweep(const ConstraintKernel& kernel) const {
  if (links_.size() == 0) return {};
  return Program().launch(SweepClusters{kernel, static_cast<int>(first_round_.size()) - 1,
                                        first_round_.data(), first_link_.data(), links_.data(),
                                        drift_time_});
}

}  // namespace polmd
