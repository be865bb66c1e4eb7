// The single interactions and the atoms' energies that `analyze` prints.
#include "device/loader.hpp"
#include "forces/molecules.hpp"
#include "support/catch.hpp"
#include "tasks/itemizer.hpp"

namespace polmd::test {
namespace {

const std::string some_restraints =
    "restrain-position 1 0 0 0 2\nrestrain-distance 1 9 3 1 2\nrestrain-angle 1 2 3 4 10 20\n"
    "restrain-torsion 1 2 3 4 0.1 10 20\ngroup 1 1 2\ngroup 2 5 6\nrestrain-groups 1 2 3 0 0.5\n";

double sum_of_items(const ForceField& force_field, Term term) {
  double sum = 0;
  REQUIRE(force_field.list_items(term, [&](const Item& item) { sum += item.energy; }));
  return sum;
}

}  // namespace

TEST_CASE("Without an Ewald sum, every term is the sum of its interactions", "[items]") {
  const Specimen specimen =
      GENERATE(solvated_amide().with(some_restraints), solvated_amide().with("polarization opt3\n"),
               hydrated_ion(), hydrated_ion().in(triclinic(7)).with("cutoff 8\n"), polymer(2));
  const auto device = open_cpu({.threads = 1});
  Trial trial(*device, specimen.with("polar-eps 1e-11\n"));
  for (const TermEnergy& term : trial.evaluate().terms) {
    INFO(label(term.term));
    CHECK_THAT(sum_of_items(trial.evaluator().force_field(), term.term),
               WithinAbs(term.energy, 1e-7));
  }
}

TEST_CASE("With an Ewald sum, the atoms' own energies leave nothing over", "[items]") {
  Specimen specimen = GENERATE(solvated_amide(), hydrated_ion());
  specimen.atoms.pop_back();  // the ion, whose background belongs to no atom
  const auto device = open_cpu({.threads = 1});
  const auto energies_at = [&](const std::string& settings) {
    Trial trial(*device, specimen.in(triclinic(13)).with("ewald\npolar-eps 1e-11\n" + settings));
    std::vector<double> totals(specimen.atoms.size());
    for (const TermEnergy& term : trial.evaluate().terms) {
      INFO(label(term.term));
      const AtomEnergies parts = atom_energies(trial.evaluator().force_field(), term).value();
      CHECK_THAT(parts.spread, WithinAbs(0, 1e-7));
      if (term.term != Term::multipole) continue;
      totals = parts.values;
    }
    return totals;
  };
  // What pairs, mesh and self term give an atom together does not depend on how they are split.
  const std::string fine = "pme-grid 32 32 32\npme-order 8\newald-cutoff 9\n";
  const std::vector<double> narrow = energies_at(fine + "ewald-alpha 0.5\n");
  const std::vector<double> wide = energies_at(fine + "ewald-alpha 0.42\n");
  for (std::size_t atom = 0; atom < wide.size(); ++atom) {
    CHECK_THAT(narrow[atom], WithinAbs(wide[atom], 1e-3));
  }
}

}  // namespace polmd::test
