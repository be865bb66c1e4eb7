#include "model/lacking_terms.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "model/keyword_index.hpp"

namespace polmd {
namespace {

struct LackingTerm {
  std::string_view record;
  bool on = false;
  std::size_t chain_length = 1;  ///< how many of the record's first fields name a bonded chain
  int AtomType::* index = &AtomType::atom_class;
};

/// Whether a chain of bonds leads on from `tip`, away from `behind`, through these indices.
bool starts_chain(int tip, int behind, std::span<const int> indices, int AtomType::* index,
                  const Topology& topology) {
  if (topology.atom(tip).*index != indices.front()) return false;
  const auto leads_on = [&, passed = tip](int next) {
    return next != behind && starts_chain(next, passed, indices.subspan(1), index, topology);
  };
  return indices.size() == 1 || std::ranges::any_of(topology.neighbors(tip), leads_on);
}

/// An atom on which a record with these indices acts.
std::optional<int> find_user(std::span<const int> indices, const LackingTerm& term,
                             const Record& record, const Topology& topology) {
  if (indices.front() < 0) return record.atom(0, topology.atom_count());
  const auto occurs = [&](int wanted) {
    return std::ranges::count(topology.atom_types, wanted, term.index) > 0;
  };
  if (!std::ranges::all_of(indices, occurs)) return {};
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    if (starts_chain(atom, -1, indices, term.index, topology)) return atom;
  }
  return {};
}

void refuse_if_used(const LackingTerm& term, const Keywords& keywords, const Topology& topology) {
  std::map<std::vector<int>, const Record*> last_records;
  for (const Record& record : keywords.records(term.record)) {
    std::vector<int> indices(term.chain_length);
    for (std::size_t i = 0; i < term.chain_length; ++i) indices[i] = record.integer(i);
    last_records[indices] = &record;
  }
  for (const auto& [indices, record] : last_records) {
    const auto atom = find_user(indices, term, *record, topology);
    if (!atom) continue;
    for (std::size_t i = term.chain_length; i < record->size(); ++i) {
      if (record->real(i) == 0) continue;
      throw record->error(fmt::format("this engine lacks {}, which {} would use",
                                      find_keyword(term.record)->keyword->help,
                                      topology.describe(*atom)));
    }
  }
}

/// Their bonds and angles look like those of others, but need rules of their own.
void refuse_lacking_force_field(const Keywords& keywords) {
  for (const Record& line : keywords.records("forcefield")) {
    const std::string name = line.size() > 0 ? lower_case(line.field(0).text) : "";
    if (name.starts_with("mm2") || name.starts_with("mm3") || name.starts_with("mmff")) {
      throw line.error_at(0, fmt::format("this engine lacks {}", line.field(0).text),
                          "it has AMOEBA, AMOEBA+, HIPPO, Amber, CHARMM and OPLS");
    }
  }
}

/// For a term that needs no records, and is off until its switch turns it on.
void refuse_switch(const Keywords& keywords, std::string_view name, std::string_view term) {
  const Record* line = keywords.find(name);
  if (line == nullptr || !keywords.term_on(name)) return;
  throw line->error(fmt::format("this engine lacks {}", term));
}

}  // namespace

void refuse_lacking_terms(const Keywords& keywords, const Topology& topology) {
  refuse_lacking_force_field(keywords);
  if (keywords.has("multipole")) refuse_switch(keywords, "rxnfieldterm", "the reaction field");
  if (std::ranges::count(topology.atom_types, 29, &AtomType::element) > 0) {
    refuse_switch(keywords, "metalterm", "the ligand field of copper");
  }
  const auto on = [&](std::string_view name) { return keywords.term_on(name); };
  const bool dipoles = on("dipoleterm") || on("chgdplterm");
  const auto terms = std::to_array<LackingTerm>({
      {"angang", on("angangterm")},
      {"opdist", on("opdistterm")},
      {"electneg", on("bondterm"), 3},
      {"metal", on("metalterm")},
      {"dipole", dipoles, 2, &AtomType::type},
      {"dipole3", dipoles, 2, &AtomType::type},
      {"dipole4", dipoles, 2, &AtomType::type},
      {"dipole5", dipoles, 2, &AtomType::type},
  });
  for (const LackingTerm& term : terms) {
    if (term.on) refuse_if_used(term, keywords, topology);
  }
}

}  // namespace polmd
