#include "model/charges.hpp"

#include "model/ewald.hpp"
#include "model/nonbonded_records.hpp"
#include "model/ranges.hpp"
#include "model/scaled_pairs.hpp"

namespace polmd {
namespace {

/// Tinker shifts the energy at every distance, even if the cutoff or the taper is at its infinity.
void end_at_cutoff(Charges& term, const Keywords& keywords, const Cell& cell) {
  constexpr double endless = 1e12;  // Å
  term.cutoff = cutoff_of(keywords, "charge-cutoff", usual_cutoff(cell), cell);
  term.taper_start = taper_start_of(keywords, "charge-taper", term.cutoff, cell);
  if (term.taper_start == 0) {
    throw keywords.latest({"charge-taper", "taper"})
        ->error_at(0, "the taper of charges cannot start at 0");
  }
  const double end = has_no_limit(term.cutoff, cell) ? endless : term.cutoff;
  const double start = asked_taper_start(keywords, "charge-taper", end);
  term.shift = 2 / ((keywords.has("truncate") ? endless : start) + end);
  term.bump = (1 / term.taper_start - 1 / term.cutoff) / 9.3;
}

}  // namespace

bool uses_charges(const Keywords& keywords, const Topology& topology) {
  if (!keywords.term_on(Term::charge) || !keywords.has("charge")) return false;
  return !keywords.has("multipole") || any_atom_has(keywords, "charge", topology, &AtomType::type);
}

std::optional<Charges> assign_charges(const Keywords& keywords, const Topology& topology,
                                      const Cell& cell, const Alchemy& alchemy) {
  if (!uses_charges(keywords, topology)) return {};
  keywords.check(Use::electrostatics);
  keywords.check(Use::charges);
  for (const std::string_view name : {"bndcflux", "angcflux"}) {
    const Record* line = keywords.find(name);
    if (line != nullptr && keywords.term_on("chgflxterm")) {
      throw line->error("this engine lacks charge flux for partial charges");
    }
  }
  Charges term;
  for (int atom = 0;
       const Record* record : record_of_each_atom(keywords, "charge", topology, &AtomType::type)) {
    term.values.push_back(alchemy.electrostatic_scale(atom++) * record->real(1));
  }
  term.scaled = scale_by_bonds(keywords, "chg", topology);
  term.coulomb = keywords.real("electric") / keywords.real("dielectric");
  if (keywords.has("ewald")) {
    term.taper_start = term.cutoff = ewald_cutoff(keywords, cell);
    term.ewald = charge_ewald_sum(keywords, cell, term.cutoff);
  } else {
    end_at_cutoff(term, keywords, cell);
  }
  return term;
}

}  // namespace polmd
