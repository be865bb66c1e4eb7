#include "model/valence_chains.hpp"

#include <fmt/format.h>

#include "physics/units.hpp"

namespace polmd {
namespace {

/// Whether exactly `count` further atoms can close a path into a ring.
bool closes(const Topology& topology, std::vector<int> path, std::size_t count) {
  if (count == 0) {
    return topology.bonded(path.back(), path.front());
  }
  const std::vector<int> candidates = neighbors_outside(topology, path.back(), path);
  path.emplace_back();
  return std::ranges::any_of(candidates, [&](int next) {
    path.back() = next;
    return closes(topology, path, count - 1);
  });
}

/// The rest angle for a vertex with so many other hydrogens; 0 if the record has none.
double rest_for_hydrogens(const Constants& record, int hydrogens) {
  const bool one_for_all = record[2] == 0 && record[3] == 0;
  return record[one_for_all ? 1 : 1 + hydrogens];
}

AngleConstants read_fourier_angle(const Constants& record) {
  constexpr std::size_t folds_field = 5;
  if (record[2] == 0) throw record.record->error_at(folds_field, "the periodicity must not be 0");
  return {AngleKind::fourier, record[0], record[1], record[2]};
}

const Constants* earlier(const Constants* a, const Constants* b) {
  return a == nullptr || (b != nullptr && b->rank < a->rank) ? b : a;
}

const Constants* match_torsion(const RecordTable<4>& table, const Tuple<4>& classes) {
  if (const Constants* exact = table.first(classes)) return exact;
  const auto [a, b, c, d] = classes;
  // Where the middle classes are equal, Tinker tries only the larger end class.
  const Constants* one_end = b == c ? table.first({0, b, c, std::max(a, d)})
                                    : earlier(table.first({a, b, c, 0}), table.first({0, b, c, d}));
  return one_end != nullptr ? one_end : table.first({0, b, c, 0});
}

}  // namespace

std::vector<int> neighbors_outside(const Topology& topology, int atom, std::span<const int> chain) {
  std::vector<int> outside;
  for (const int neighbor : topology.neighbors(atom)) {
    if (std::ranges::find(chain, neighbor) == chain.end()) outside.push_back(neighbor);
  }
  return outside;
}

template <std::size_t Size>
RingFamily<Size>::RingFamily(const Keywords& keywords, const RecordLayout& layout,
                             std::initializer_list<std::string_view> variants) {
  tables_.emplace_back(keywords, layout);
  const Record* any_variant = keywords.latest(variants);
  if (any_variant == nullptr) return;
  for (const std::string_view name : variants) {
    if (!keywords.has(name)) {
      throw any_variant->error(fmt::format("ring records need {} records beside them", name),
                               "give at least one for each ring size; Tinker ignores them if not");
    }
    tables_.emplace_back(keywords, by_class_only({name, layout.least_values, layout.most_values}));
  }
}

template <std::size_t Size>
const RecordTable<Size>& RingFamily<Size>::table_for(const Topology& topology,
                                                     const Tuple<Size>& chain) const {
  for (std::size_t variant = 1; variant < tables_.size(); ++variant) {
    const std::size_t ring = largest_ring + 1 + variant - tables_.size();
    if (closes(topology, {chain.begin(), chain.end()}, ring - Size)) return tables_[variant];
  }
  return tables_.front();
}

ChainParameters::ChainParameters(const Keywords& keywords, const Topology& topology)
    : topology_(topology),
      bonds_(keywords, {"bond", 2, 2}, {"bond3", "bond4", "bond5"}),
      angles_(keywords, {"angle", 2, 4}, {"angle3", "angle4", "angle5"}),
      in_plane_angles_(keywords, {"anglep", 2, 3}),
      fourier_angles_(keywords, {"anglef", 3, 3}),
      torsions_(keywords, {"torsion", 0, 18}, {"torsion4", "torsion5"}) {}

const Constants& ChainParameters::bond(const Tuple<2>& atoms) {
  const Constants* found = bonds_.table_for(topology_, atoms).first(classes_of(topology_, atoms));
  return bonds_.plain().specific_or(atoms, found != nullptr ? *found : missing("bond", atoms));
}

std::optional<AngleConstants> ChainParameters::angle_by_class(const Tuple<3>& atoms) const {
  const auto [a, b, c] = atoms;
  const Tuple<3> classes = classes_of(topology_, atoms);
  int hydrogens = 0;
  for (const int atom : topology_.neighbors(b)) {
    if (atom != a && atom != c && topology_.atom(atom).element == 1) ++hydrogens;
  }

  const auto polynomial = [&](const RecordTable<3>& table,
                              AngleKind kind) -> std::optional<AngleConstants> {
    for (const Constants& record : table.all(classes)) {
      const double rest = rest_for_hydrogens(record, hydrogens);
      if (rest != 0) return AngleConstants{kind, record[0], rest};
    }
    return std::nullopt;
  };
  auto found = polynomial(angles_.table_for(topology_, atoms), AngleKind::ordinary);
  if (!found && topology_.neighbors(b).size() == 3) {
    found = polynomial(in_plane_angles_, AngleKind::in_plane);
  }
  if (found) return found;
  const Constants* record = fourier_angles_.first(classes);
  if (record == nullptr) return std::nullopt;
  return read_fourier_angle(*record);
}

AngleConstants ChainParameters::angle(const Tuple<3>& atoms) {
  const std::optional<AngleConstants> by_class = angle_by_class(atoms);
  if (!by_class) missing("angle", atoms);

  AngleConstants constants = by_class.value_or(AngleConstants{});
  int latest = -1;
  const auto overwrite = [&](RecordTable<3>& table, AngleKind kind) {
    const Constants* own = table.specific(atoms);
    if (own == nullptr || own->rank < latest) return;
    latest = own->rank;
    constants = kind == AngleKind::fourier ? read_fourier_angle(*own)
                                           : AngleConstants{kind, (*own)[0], (*own)[1]};
  };
  overwrite(angles_.plain(), AngleKind::ordinary);
  if (topology_.neighbors(atoms[1]).size() == 3) overwrite(in_plane_angles_, AngleKind::in_plane);
  overwrite(fourier_angles_, AngleKind::fourier);
  return constants;
}

double ChainParameters::rest_angle(int a, int b, int c) {
  return angle({a, b, c}).rest / units::degrees;
}

const Constants& ChainParameters::torsion(const Tuple<4>& atoms) {
  const Constants* found =
      match_torsion(torsions_.table_for(topology_, atoms), classes_of(topology_, atoms));
  return torsions_.plain().specific_or(atoms,
                                       found != nullptr ? *found : missing("torsion", atoms));
}

void ChainParameters::check_all_used(const Keywords& keywords) {
  if (keywords.term_on(Term::bond)) bonds_.plain().check_all_used();
  if (keywords.term_on(Term::angle)) {
    angles_.plain().check_all_used();
    in_plane_angles_.check_all_used();
    fourier_angles_.check_all_used();
  }
  if (keywords.term_on(Term::torsion)) torsions_.plain().check_all_used();
}

const Constants& ChainParameters::missing(std::string_view name, std::span<const int> atoms) const {
  const auto is_dummy = [this](int atom) { return topology_.atom(atom).element == 0; };
  if (std::ranges::none_of(atoms, is_dummy)) throw missing_record(name, topology_, atoms);
  return zeros_;
}

}  // namespace polmd
