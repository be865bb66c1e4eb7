#include "model/topology.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "io/numbers.hpp"
#include "model/graph.hpp"

namespace polmd {
namespace {

/// type [class] symbol "description" atomic-number mass [valence]
AtomType parse_atom_type(const Record& record, int type) {
  AtomType atom;
  atom.type = type;
  std::size_t next = 1;
  atom.atom_class = parse_int(record.field(next).text) ? record.integer(next++) : type;
  if (atom.atom_class == 0) atom.atom_class = type;
  atom.symbol = record.field(next++).text;
  const auto is_description = [](const Token& field) {
    return field.preceding() == '"' || !parse_real(field.text);
  };
  while (is_description(record.field(next))) {
    atom.description.append(atom.description.empty() ? "" : " ").append(record.field(next++).text);
  }
  atom.element = record.integer(next);
  atom.mass = record.nonnegative(next + 1, "a mass");
  atom.valence = next + 2 < record.size() ? record.integer(next + 2) : 0;
  return atom;
}

void assign_types(Topology& topology, const Frame& frame, const FrameReader& reader,
                  const Keywords& keywords) {
  const int atom_count = static_cast<int>(frame.types.size());
  std::unordered_map<int, const Record*> records;  // by type, or by minus the atom's number
  for (const Record& record : keywords.records("atom")) {
    const int key = record.integer(0);
    if (key < 0) record.atom(0, atom_count);
    records[key] = &record;
  }

  std::unordered_map<const Record*, int> places;
  for (int atom = 0; atom < atom_count; ++atom) {
    const int type = frame.types[atom];
    auto found = records.find(-atom - 1);
    if (found == records.end()) found = records.find(type);
    if (found == records.end() || type < 0) {
      throw InputError(
          reader.atom_line(atom), fmt::format("atom type {} is not defined", type),
          records.empty()
              ? "no force field was read: give a key file after the coordinates, with a "
                "line such as \"parameters amoeba09.prm\""
              : "the parameter file or key file needs an atom record for it");
    }
    const auto [place, is_new] = places.try_emplace(found->second, topology.atom_types.size());
    if (is_new) topology.atom_types.push_back(parse_atom_type(*found->second, type));
    topology.type_index.push_back(place->second);
  }
}

void warn_of_odd_valences(const Topology& topology, const FrameReader& reader, Messages& messages) {
  std::vector<int> odd;
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    const AtomType& type = topology.atom(atom);
    if (type.element != 0 && std::ssize(topology.neighbors(atom)) != type.valence) {
      odd.push_back(atom);
    }
  }
  if (odd.empty()) return;
  const int first = odd.front();
  messages.warn(
      reader.atom_line(first),
      fmt::format("{} has {} bonds, but its type has {}{}", topology.describe(first),
                  topology.neighbors(first).size(), topology.atom(first).valence,
                  odd.size() > 1 ? fmt::format("; {} atoms differ in all", odd.size()) : ""));
}

}  // namespace

std::string Topology::describe(int index) const {
  const AtomType& type = atom(index);
  return fmt::format("atom {} ({}, type {}, class {})", index + 1, type.symbol, type.type,
                     type.atom_class);
}

std::string Topology::describe_first_of(int place) const {
  return describe(static_cast<int>(std::ranges::find(type_index, place) - type_index.begin()));
}

Topology build_topology(const Frame& frame, const FrameReader& reader, const Keywords& keywords,
                        Messages& messages) {
  Topology topology;
  assign_types(topology, frame, reader, keywords);
  topology.bonds = frame.bonds;
  Components molecules = connected_components(topology.bonds);
  topology.molecules = std::move(molecules.members);
  topology.molecule_index = std::move(molecules.index);

  if (frame.renumbered) {
    messages.warn(reader.count_line(), "atoms are renumbered 1, 2, 3, … in the order of the file");
  }
  warn_of_odd_valences(topology, reader, messages);
  return topology;
}

}  // namespace polmd
