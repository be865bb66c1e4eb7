#include "model/valence_records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

namespace polmd {

template <std::size_t Size>
RecordTable<Size>::RecordTable(const Keywords& keywords, const RecordLayout& layout)
    : symmetry_(layout.symmetry) {
  for (const Record& record : keywords.records(layout.name)) {
    Entry entry{{.record = &record, .values = {}, .rank = record.order}, {}};
    for (std::size_t i = 0; i < Size; ++i) entry.classes[i] = record.integer(i);
    const std::size_t end =
        std::clamp(record.size(), Size + layout.least_values, Size + layout.most_values);
    for (std::size_t i = Size; i < end; ++i) entry.values.push_back(record.real(i));

    if (std::ranges::min(entry.classes) < 0) {
      if (!layout.may_name_atoms)
        throw record.error("expected atom classes, which are not negative");
      Tuple<Size> atoms = entry.classes;
      for (int& atom : atoms) atom = atom < 0 ? -(atom + 1) : atom - 1;
      by_atoms_[canonical(atoms)] = {std::move(entry)};
      continue;
    }
    std::vector<Entry>& same = by_classes_[canonical(entry.classes)];
    if (record.in_key_file && !same.empty()) {
      entry.rank = same.front().rank;
      same.front() = std::move(entry);
    } else {
      same.push_back(std::move(entry));
    }
  }
}

template <std::size_t Size>
auto RecordTable<Size>::all(const Tuple<Size>& classes) const -> std::span<const Entry> {
  const auto found = by_classes_.find(canonical(classes));
  if (found == by_classes_.end()) return {};
  return found->second;
}

template <std::size_t Size>
auto RecordTable<Size>::first(const Tuple<Size>& classes) const -> const Entry* {
  const std::span<const Entry> found = all(classes);
  return found.empty() ? nullptr : &found.front();
}

template <std::size_t Size>
const Constants* RecordTable<Size>::specific(const Tuple<Size>& atoms) {
  const auto found = by_atoms_.find(canonical(atoms));
  if (found == by_atoms_.end()) return nullptr;
  found->second.used = true;
  return &found->second.constants;
}

template <std::size_t Size>
const Constants& RecordTable<Size>::specific_or(const Tuple<Size>& atoms,
                                                const Constants& by_class) {
  const Constants* own = specific(atoms);
  return own != nullptr ? *own : by_class;
}

template <std::size_t Size>
void RecordTable<Size>::check_all_used() const {
  for (const auto& [atoms, entry] : by_atoms_) {
    if (entry.used) continue;
    throw entry.constants.record->error(
        "these atoms, in this order, have no such term",
        "a record with negative numbers only changes a term that a record by class has made");
  }
}

template <std::size_t Size>
Tuple<Size> RecordTable<Size>::canonical(Tuple<Size> tuple) const {
  if (symmetry_ == Symmetry::reversal) return std::min(tuple, reversed(tuple));
  if (symmetry_ == Symmetry::last_two && tuple[Size - 1] < tuple[Size - 2]) {
    std::swap(tuple[Size - 1], tuple[Size - 2]);
  }
  return tuple;
}

template class RecordTable<2>;
template class RecordTable<3>;
template class RecordTable<4>;
template class RecordTable<5>;

InputError missing_record(std::string_view name, const Topology& topology,
                          std::span<const int> atoms) {
  std::string classes;
  std::string described;
  for (const int atom : atoms) {
    classes += fmt::format(" {}", topology.atom(atom).atom_class);
    described += (described.empty() ? "" : ", ") + topology.describe(atom);
  }
  return InputError(
      fmt::format("missing {} parameters for classes{}: {}", name, classes, described),
      fmt::format("check these atoms' types and bonds, or add \"{}{} …\" to the key file", name,
                  classes));
}

}  // namespace polmd
