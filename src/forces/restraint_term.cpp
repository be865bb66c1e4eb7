#include "forces/restraint_term.hpp"

#include <array>
#include <span>
#include <utility>

#include "forces/term_setup.hpp"
#include "ops/restraints.hpp"
#include "physics/units.hpp"

namespace polmd {
namespace {

struct GroupsOnDevice {
  GroupsOnDevice(Device& device, const GroupRestraint& restraint, ShareLayout& layout)
      : pair(restraint.pair),
        well(restraint.well),
        members(device, restraint.members),
        slope(device) {
    std::vector<int> claimed;
    claimed.reserve(members.size());
    for (const GroupMember& member : restraint.members)
      claimed.push_back(layout.claim(member.atom));
    shares = {device, claimed};
  }

  Program evaluate(const RestraintKernel& common, Totals* totals) const {
    const int count = static_cast<int>(members.size());
    return Program()
        .launch(MeasureGroups{common, count, members.data(), pair, well, slope.data(), totals})
        .launch(PullGroups{common, count, members.data(), shares.data(), slope.data()});
  }

  GroupPair pair;
  FlatWell well;
  Buffer<GroupMember> members;
  Buffer<int> shares;
  Scalar<Vec3d> slope;
};

class RestraintTerm final : public ForceTerm {
 public:
  RestraintTerm(const DeviceState& state, const Restraints& restraints, ShareLayout& layout)
      : positions_(state.positions),
        lattice_(state.lattice),
        fixed_point_(restraints.fixed_point()),
        restraints_(state.device, restraints.on_atoms),
        totals_(state.device, 1 + restraints.on_groups.size()) {
    std::vector<std::array<int, 4>> claimed;
    for (const Restraint& restraint : restraints.on_atoms) {
      auto& shares = claimed.emplace_back();
      for (int i = 0; i < restraint.atom_count(); ++i) shares[i] = layout.claim(restraint.atoms[i]);
    }
    shares_ = {state.device, claimed};
    for (const GroupRestraint& restraint : restraints.on_groups) {
      groups_.emplace_back(state.device, restraint, layout);
    }
  }

  /// The totals cost next to nothing, so every detail has them.
  Program evaluate(const GradientShares& gradient, Detail /*detail*/) override {
    const RestraintKernel common{positions_, lattice_, gradient};
    std::vector<Program> branches(1);
    Totals* totals = totals_.data();
    if (const int count = static_cast<int>(restraints_.size()); count > 0) {
      branches.front().launch(
          RestrainAtoms{common, count, restraints_.data(), shares_.data(), fixed_point_, totals});
    }
    for (const GroupsOnDevice& groups : groups_)
      branches.push_back(groups.evaluate(common, ++totals));
    return Program().concurrently(std::move(branches));
  }

  const Buffer<Totals>& totals() const override { return totals_; }

  std::vector<TermEnergy> breakdown() const override {
    Totals sum;
    for (const Totals& part : totals_.download()) sum.merge(part);
    return {TermEnergy::of(Term::restraint, sum)};
  }

  bool list_items(Term /*term*/, const ItemVisitor& visit) const override {
    for (const Restraint& restraint : restraints_.download()) list_restraint(restraint, visit);
    for (const Totals* part = totals_.data(); const GroupsOnDevice& groups : groups_) {
      Vec3d moments{};
      for (const GroupMember& member : groups.members.download()) {
        moments += member.moment(*lattice_, positions_);
      }
      const double distance = norm(groups.pair.separation(*lattice_, positions_, moments));
      visit({std::array{groups.pair.from, groups.pair.to},
             std::array{groups.well.low, groups.well.high, distance}, (++part)->energy, "Groups"});
    }
    return true;
  }

 private:
  void list_restraint(const Restraint& restraint, const ItemVisitor& visit) const {
    constexpr std::array variants{"Position", "Distance", "Angle", "Torsion"};
    const int count = restraint.atom_count();
    PerAtom<4> r{};
    for (int i = 0; i < count; ++i) r.at(i) = positions_[restraint.atoms.at(i)];
    PerAtom<4> slopes{};
    const double energy = restraint.differentiate(*lattice_, r, slopes);
    const double actual = count == 1   ? norm(restraint.held_part(r[0] - restraint.anchor))
                          : count == 2 ? Distance<0, 1>(r).value()
                          : count == 3 ? Angle<0, 1, 2>(r).value()
                                       : DihedralAngle<0, 1, 2, 3>(r).value();
    const double unit = count > 2 ? units::degrees : 1;
    visit({std::span(restraint.atoms).first(count),
           std::array{unit * restraint.well.low, unit * restraint.well.high, unit * actual}, energy,
           variants.at(count - 1)});
  }

  const Vec3d* positions_;
  const Lattice* lattice_;
  Vec3d fixed_point_;
  Buffer<Restraint> restraints_;
  Buffer<std::array<int, 4>> shares_;
  std::vector<GroupsOnDevice> groups_;
  Buffer<Totals> totals_;  ///< of all on atoms, then of each on groups
};

}  // namespace

std::unique_ptr<ForceTerm> make_restraint_term(const TermSetup& setup) {
  const Restraints& restraints = setup.system.restraints;
  if (restraints.on_atoms.empty() && restraints.on_groups.empty()) return nullptr;
  return std::make_unique<RestraintTerm>(setup.state, restraints, setup.layout);
}

}  // namespace polmd
