#include "model/multipoles.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

#include <fmt/format.h>

#include "physics/units.hpp"

namespace polmd {
namespace {

/// A MULTIPOLE record: type [z [x [y]]] charge.
struct Definition {
  Multipole<double> multipole{};
  FrameKind kind = FrameKind::none;
  int z = 0, x = 0, y = 0;  ///< types or atom numbers, without their signs; 0 if absent
};

FrameKind kind_of_signs(int z, int x, int y) {
  if (x < 0 && y < 0) return z < 0 ? FrameKind::three_fold : FrameKind::z_bisector;
  if (z == 0) return FrameKind::none;
  if (x == 0) return FrameKind::z_only;
  return z < 0 || x < 0 ? FrameKind::bisector : FrameKind::z_then_x;
}

Definition parse_definition(const Record& record) {
  if (record.size() > 5) throw record.error_at(5, "too many numbers on this line");
  const std::size_t last = std::max<std::size_t>(record.size(), 2) - 1;
  const auto axis = [&](std::size_t index) { return index < last ? record.integer(index) : 0; };
  const int z = axis(1);
  const int x = axis(2);
  const int y = axis(3);
  if ((z == 0 && x != 0) || (x == 0 && y != 0)) {
    throw record.error_at(z == 0 ? 1 : 2, "a frame cannot lack this axis and have a later one");
  }

  const std::vector<double>& n = record.continuation;
  const Vec3d dipole{n[0], n[1], n[2]};
  const Symmetric<double> quadrupole{
      .xx = n[3], .yy = n[5], .zz = n[8], .xy = n[4], .xz = n[6], .yz = n[7]};
  return {{record.real(last), units::bohr * dipole, (units::bohr * units::bohr / 3) * quadrupole},
          kind_of_signs(z, x, y),
          std::abs(z),
          std::abs(x),
          std::abs(y)};
}

/// The ways in which a record can fit an atom, in the order in which they are tried.
enum class Fit : std::uint8_t { all_bonded, through_z, z_only, no_frame };

/// The lowest atom of a type that can give the x or y axis of `frame` so far; −1 if there is none.
int find_axis_atom(int type, Fit fit, const LocalFrame& frame, int atom, const Topology& topology) {
  for (const int other : topology.neighbors(fit == Fit::all_bonded ? atom : frame.z)) {
    const bool taken = other == atom || other == frame.z || other == frame.x;
    if (taken || topology.atom(other).type != type) continue;
    if (fit == Fit::all_bonded || !topology.bonded(atom, other)) return other;
  }
  return -1;
}

std::optional<LocalFrame> try_fit(Fit fit, const Definition& definition, int atom,
                                  const Topology& topology) {
  if (fit == Fit::no_frame) return definition.z == 0 ? std::optional(LocalFrame{}) : std::nullopt;
  if (definition.z == 0 || (definition.x == 0) != (fit == Fit::z_only)) return {};

  for (const int z : topology.neighbors(atom)) {
    if (topology.atom(z).type != definition.z) continue;
    LocalFrame frame{definition.kind, z};
    if (definition.x == 0) return frame;
    frame.x = find_axis_atom(definition.x, fit, frame, atom, topology);
    if (frame.x < 0) continue;
    if (definition.y == 0) return frame;
    frame.y = find_axis_atom(definition.y, fit, frame, atom, topology);
    if (frame.y >= 0) return frame;
  }
  return {};
}

using Site = std::pair<Multipole<double>, LocalFrame>;

Site match(std::span<const Definition> candidates, int atom, const Topology& topology) {
  for (const Fit fit : {Fit::all_bonded, Fit::through_z, Fit::z_only, Fit::no_frame}) {
    for (const Definition& definition : candidates) {
      if (const auto frame = try_fit(fit, definition, atom, topology)) {
        return {definition.multipole, *frame};
      }
    }
  }
  std::string types;
  for (const int neighbor : topology.neighbors(atom)) {
    types += fmt::format(" {}", topology.atom(neighbor).type);
  }
  throw InputError(fmt::format("no multipole parameter for {}", topology.describe(atom)),
                   candidates.empty()
                       ? "no record has this type"
                       : fmt::format("no record of this type has a frame that fits; the types of "
                                     "the bonded atoms are:{}",
                                     types.empty() ? " none" : types));
}

/// A record for one atom, whose frame is given by atom numbers.
Site single_site(const Record& record, int atom_count) {
  const Definition definition = parse_definition(record);
  std::vector<int> atoms{record.atom(0, atom_count)};
  for (const int number : {definition.z, definition.x, definition.y}) {
    const std::size_t field = atoms.size();
    const int atom = number != 0 ? record.atom(field, atom_count) : -1;
    if (atom >= 0 && std::ranges::count(atoms, atom) > 0) {
      throw record.error_at(field, "the atoms of a frame must all differ");
    }
    atoms.push_back(atom);
  }
  return {definition.multipole, {definition.kind, atoms[1], atoms[2], atoms[3]}};
}

/// For each of the topology's atom types, its records: those of the key file first.
std::vector<std::vector<Definition>> candidates_of_types(std::span<const Record> records,
                                                         const Topology& topology) {
  std::unordered_map<int, std::vector<const Record*>> by_type;
  for (const bool in_key_file : {true, false}) {
    for (const Record& record : records) {
      if (record.in_key_file == in_key_file) by_type[record.integer(0)].push_back(&record);
    }
  }
  std::vector<std::vector<Definition>> candidates;
  for (const AtomType& type : topology.atom_types) {
    std::vector<Definition>& definitions = candidates.emplace_back();
    for (const Record* record : by_type[type.type])
      definitions.push_back(parse_definition(*record));
  }
  return candidates;
}

}  // namespace

void assign_multipoles(Electrostatics& term, const Keywords& keywords, const Topology& topology) {
  const auto records = keywords.records("multipole");
  const int atom_count = topology.atom_count();
  std::unordered_map<int, Site> single_sites;
  for (const Record& record : records) {
    if (record.integer(0) >= 0) continue;
    single_sites[record.atom(0, atom_count)] = single_site(record, atom_count);
  }

  const auto candidates = candidates_of_types(records, topology);
  term.multipoles.reserve(atom_count);
  term.frames.reserve(atom_count);
  for (int atom = 0; atom < atom_count; ++atom) {
    const auto single = single_sites.find(atom);
    const auto [multipole, frame] =
        single != single_sites.end() ? single->second
                                     : match(candidates[topology.type_index[atom]], atom, topology);
    term.multipoles.push_back(multipole);
    term.frames.push_back(frame);
  }
}

}  // namespace polmd
