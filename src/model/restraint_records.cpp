#include "model/restraint_records.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <fmt/format.h>

#include "io/numbers.hpp"
#include "physics/units.hpp"

namespace polmd {
namespace {

using Kind = Restraint::Kind;

/// For each atom, the number of its group; 0 if it is in none.
std::vector<int> read_groups(const Keywords& keywords, const Topology& topology) {
  std::vector<int> groups(topology.atom_count());
  for (const Record& record : keywords.records("group")) {
    const int group = record.integer(0);
    if (group < 0) throw record.error_at(0, "expected the number of a group, then its atoms");
    for (const int atom : record.atom_list(topology.atom_count(), 1)) groups[atom] = group;
  }
  if (keywords.has("group-molecule")) {
    std::ranges::transform(topology.molecule_index, groups.begin(), [](int i) { return i + 1; });
  }
  return groups;
}

void refuse_surplus(const Record& record, std::size_t most) {
  if (record.size() > most) throw record.error_at(most, "too many values");
}

double nonnegative(const Record& record, std::size_t index, double absent) {
  const double value = record.real_or(index, absent);
  if (value < 0) throw record.error_at(index, "expected a number that is not negative");
  return value;
}

class RestraintReader {
 public:
  RestraintReader(const Topology& topology, const Configuration& configuration, Messages& messages)
      : topology_(topology),
        positions_(configuration.positions),
        lattice_(configuration.cell.lattice()),
        messages_(messages) {}

  Restraints result;

  /// "i [x y z [k [r]]]" or "-i j [k [r]]"
  void add_position(const Record& record) {
    const bool range = record.integer(0) < 0;
    const int first = atom(record, 0);
    const int last = range ? atom(record, 1) : first;
    if (last < first) throw record.error_at(1, "this range ends before it begins");
    const bool has_point = !range && record.size() > 1;
    if (has_point && record.size() < 4) {
      throw record.error_at(1, "expected x, y and z before the force constant",
                            fmt::format("to hold the atom where it is, write -{0} {0}", first + 1));
    }
    const FlatWell well = tether_well(record, range ? 2 : 4);
    if (!has_point) result.targets_from_coordinates = true;
    for (int i = first; i <= last; ++i) {
      const Vec3d anchor =
          has_point ? Vec3d{record.real(1), record.real(2), record.real(3)} : positions_[i];
      result.on_atoms.push_back({Kind::tether, {i}, well, false, anchor, {1, 1, 1}});
    }
  }

  /// "X i x [k [r]]"
  void add_plane(const Record& record) {
    const std::string letter = lower_case(record.field(0).text);
    if (letter != "x" && letter != "y" && letter != "z") {
      throw record.error_at(0, "expected X, Y or Z");
    }
    Vec3d axes{};
    axes[letter.front() - 'x'] = 1;
    result.on_atoms.push_back({Kind::tether,
                               {atom(record, 1)},
                               tether_well(record, 3),
                               false,
                               record.real(2) * axes,
                               axes});
  }

  void add_distance(const Record& record) {
    Restraint& restraint = add_atoms(record, Kind::distance);
    restraint.imaged = apart(restraint.atoms[0], restraint.atoms[1]);
    const PerAtom<4> r = positions_of(restraint);
    const Vec3d arm = restraint.imaged ? shortest_image(lattice_, r[1] - r[0]) : r[1] - r[0];
    restraint.well = ordered_well(record, 2, 100, norm(arm));
  }

  void add_angle(const Record& record) {
    Restraint& restraint = add_atoms(record, Kind::angle);
    const double now = Angle<0, 1, 2>(positions_of(restraint)).value() * units::degrees;
    const auto [k, low, high] = ordered_well(record, 3, 10, now);
    restraint.well = {k, low / units::degrees, high / units::degrees};
  }

  void add_torsion(const Record& record) {
    Restraint& restraint = add_atoms(record, Kind::torsion);
    const double now = DihedralAngle<0, 1, 2, 3>(positions_of(restraint)).value() * units::degrees;
    const auto [k, low, high] = well(record, 4, 1, now);
    const double start = std::remainder(low, 360);
    const double end = std::remainder(high, 360);
    const double arc = high - low >= 360 ? 360 : end - start + (end < start ? 360 : 0);
    restraint.well = {k, start / units::degrees, (start + arc) / units::degrees};
  }

  /// "g h [k [low [high]]]"
  void add_groups(const Record& record, const std::vector<int>& groups) {
    if (record.integer(0) == record.integer(1)) throw record.error_at(1, "the groups must differ");
    std::vector<GroupMember> members;
    const int from = add_members(record, 0, groups, members);
    const int to = add_members(record, 1, groups, members);
    const GroupPair pair{from, to, apart(from, to)};
    Vec3d moments{};
    for (const GroupMember& member : members) moments += member.moment(lattice_, positions_.data());
    const double now = norm(pair.separation(lattice_, positions_.data(), moments));
    result.on_groups.push_back({pair, ordered_well(record, 2, 100, now), std::move(members)});
  }

 private:
  int atom(const Record& record, std::size_t index) const {
    return record.atom(index, topology_.atom_count());
  }

  bool apart(int a, int b) const {
    return topology_.molecule_index[a] != topology_.molecule_index[b];
  }

  Restraint& add_atoms(const Record& record, Kind kind) {
    Restraint restraint{kind, {}, {}};
    for (int i = 0; i < restraint.atom_count(); ++i) {
      if (record.integer(i) < 0) throw record.error_at(i, "expected one atom, not a range");
      restraint.atoms[i] = atom(record, i);
      if (std::count(restraint.atoms.begin(), restraint.atoms.begin() + i, restraint.atoms[i]) >
          0) {
        throw record.error_at(i, "the atoms must differ");
      }
    }
    return result.on_atoms.emplace_back(restraint);
  }

  PerAtom<4> positions_of(const Restraint& restraint) const {
    PerAtom<4> r{};
    for (int i = 0; i < restraint.atom_count(); ++i) r[i] = positions_[restraint.atoms[i]];
    return r;
  }

  /// Adds the atoms of the first or the second group that a line names, and returns the first.
  int add_members(const Record& record, std::size_t side, const std::vector<int>& groups,
                  std::vector<GroupMember>& members) const {
    const int group = record.integer(side);
    std::vector<int> atoms;
    double mass = 0;
    for (int i = 0; i < topology_.atom_count(); ++i) {
      if (groups[i] != group) continue;
      atoms.push_back(i);
      mass += topology_.atom(i).mass;
    }
    if (atoms.empty()) {
      throw record.error_at(side, fmt::format("group {} has no atoms", group),
                            fmt::format("list them in a line \"group {} …\"", group));
    }
    // The first atom makes up the mass of a group that has next to none.
    const double total = std::max(mass, 1.0);
    for (const int i : atoms) {
      const double share = (topology_.atom(i).mass + (i == atoms[0] ? total - mass : 0)) / total;
      members.push_back({i, atoms[0], apart(i, atoms[0]), side == 0 ? -share : share});
    }
    return atoms[0];
  }

  /// "[k [r]]" from field `first` on.
  FlatWell tether_well(const Record& record, std::size_t first) {
    constexpr double usual_k = 100;
    refuse_surplus(record, first + 2);
    const double k = nonnegative(record, first, usual_k);
    if (k == 0) {
      messages_.warn(record.field(first), "as in Tinker, a force constant of 0 here means 100");
    }
    return {k == 0 ? usual_k : k, 0, nonnegative(record, first + 1, 0)};
  }

  /// "[k [low [high]]]" from field `first` on, in the units of the line.
  FlatWell well(const Record& record, std::size_t first, double usual_k, double now) {
    refuse_surplus(record, first + 3);
    if (record.size() < first + 2) result.targets_from_coordinates = true;
    const double low = record.real_or(first + 1, now);
    const double high = record.real_or(first + 2, low);
    if (high == 0 && low < 0) {
      messages_.warn(record.field(first + 2),
                     fmt::format("as in Tinker, an upper bound of 0 means the lower one, {}; write "
                                 "0.001 for a range that ends at 0",
                                 low));
    }
    return {nonnegative(record, first, usual_k), low, high == 0 ? low : high};
  }

  FlatWell ordered_well(const Record& record, std::size_t first, double usual_k, double now) {
    const FlatWell interval = well(record, first, usual_k, now);
    if (interval.high < interval.low) {
      throw record.error_at(first + 2, "the upper bound is below the lower one");
    }
    return interval;
  }

  const Topology& topology_;
  const std::vector<Vec3d>& positions_;
  Lattice lattice_;
  Messages& messages_;
};

/// In Tinker, unlike Tinker9, GROUP-MOLECULE also turns off all energy within molecules. Without a
/// restraint on groups, that is all that a key can mean by it.
void check_group_molecule(const Keywords& keywords, Messages& messages) {
  const Record* line = keywords.find("group-molecule");
  if (line == nullptr) return;
  if (!keywords.has("restrain-groups")) {
    throw line->error("this engine lacks group weights, and no RESTRAIN-GROUPS uses these groups");
  }
  messages.warn(
      line->keyword,
      "group-molecule only numbers the groups, as in Tinker9; the energy within molecules "
      "stays, which Tinker would drop");
}

}  // namespace

Restraints read_restraints(const Keywords& keywords, const Topology& topology,
                           const Configuration& configuration, Messages& messages) {
  check_group_molecule(keywords, messages);
  if (!keywords.term_on(Term::restraint)) return {};
  RestraintReader reader(topology, configuration, messages);
  for (const Record& record : keywords.records("restrain-position")) reader.add_position(record);
  for (const Record& record : keywords.records("restrain-plane")) reader.add_plane(record);
  for (const Record& record : keywords.records("restrain-distance")) reader.add_distance(record);
  for (const Record& record : keywords.records("restrain-angle")) reader.add_angle(record);
  for (const Record& record : keywords.records("restrain-torsion")) reader.add_torsion(record);
  if (keywords.has("restrain-groups")) {
    const std::vector<int> groups = read_groups(keywords, topology);
    for (const Record& record : keywords.records("restrain-groups")) {
      reader.add_groups(record, groups);
    }
  }
  return std::move(reader.result);
}

}  // namespace polmd
