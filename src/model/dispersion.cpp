#include "model/dispersion.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "model/ewald.hpp"
#include "model/nonbonded_records.hpp"
#include "model/ranges.hpp"
#include "model/scaled_pairs.hpp"
#include "model/species.hpp"

namespace polmd {
namespace {

void tabulate_dispersion(Dispersion& term, const Keywords& keywords, const Topology& topology,
                         const Alchemy& alchemy) {
  std::vector<double> exponents;
  for (const Record* record :
       record_of_each_atom(keywords, "dispersion", topology, &AtomType::atom_class)) {
    term.coefficients.push_back(record->real(1));
    exponents.push_back(record->nonnegative(2, "an exponent"));
  }
  Species species(topology.atom_count(), [&](int atom) {
    return std::tuple<double, double, bool>(term.coefficients[atom], exponents[atom],
                                            alchemy.in_ligand[atom]);
  });
  for (const int a : species.examples) {
    for (const int b : species.examples) {
      // Like Tinker, take exponents this close as equal.
      const bool equal = std::abs(exponents[a] - exponents[b]) < 1e-4;
      const auto [first, second] = std::minmax(a, b);
      term.pairs.push_back({term.coefficients[a] * term.coefficients[b],
                            {exponents[first], exponents[equal ? first : second]},
                            alchemy.coupling(a, b)});
    }
  }
  term.kind_count = static_cast<int>(species.examples.size());
  term.kinds = std::move(species.of_atom);
}

}  // namespace

bool uses_dispersion(const Keywords& keywords, const Topology& topology) {
  return keywords.term_on(Term::dispersion) &&
         any_atom_has(keywords, "dispersion", topology, &AtomType::atom_class);
}

std::optional<Dispersion> assign_dispersion(const Keywords& keywords, const Topology& topology,
                                            const Cell& cell, const Alchemy& alchemy) {
  if (!uses_dispersion(keywords, topology)) return {};
  keywords.check(Use::dispersion);
  Dispersion term;
  tabulate_dispersion(term, keywords, topology, alchemy);
  term.scaled = scale_by_bonds(keywords, "disp", topology);
  if (keywords.has("dewald")) {
    term.taper_start = term.cutoff = ewald_cutoff(keywords, cell, "dewald-cutoff");
    term.ewald = dispersion_ewald_sum(keywords, cell, term.cutoff);
    return term;
  }
  term.cutoff = cutoff_of(keywords, "disp-cutoff", usual_cutoff(cell), cell);
  term.taper_start = taper_start_of(keywords, "disp-taper", term.cutoff, cell);
  term.correction =
      corrects_tail(keywords, "disp-correction", term.taper_start < term.cutoff, cell);
  return term;
}

}  // namespace polmd
