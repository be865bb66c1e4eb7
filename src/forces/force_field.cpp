#include "forces/force_field.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "forces/charges_in_field.hpp"
#include "forces/clusters.hpp"
#include "forces/fault_report.hpp"
#include "forces/isotropic_terms.hpp"
#include "forces/massless_sites.hpp"
#include "forces/restraint_term.hpp"
#include "forces/snap_term.hpp"
#include "forces/term_setup.hpp"
#include "forces/valence_term.hpp"
#include "forces/zbl_term.hpp"
#include "ops/set_flag.hpp"
#include "ops/uniform_field.hpp"

namespace polmd {

/// The terms of one level, and the gradient and totals that they make together.
struct ForceField::Group {
  Group(const TermSetup& setup, ForceTerms members, const ElectrostaticTerm* with_dipoles = nullptr)
      : terms(std::move(members)),
        electrostatics(with_dipoles),
        sites(setup.state.device, setup.system.massless_sites, setup.layout),
        total(setup.state.device) {
    Device& device = setup.state.device;
    std::erase(terms, nullptr);
    const std::vector<int> offsets = setup.layout.offsets();
    first = Buffer<int>(device, offsets);
    shares = Buffer<Vec3d>(device, offsets.back());
    std::vector<const Totals*> addresses;
    for (const auto& term : terms) {
      for (std::size_t part = 0; part < term->totals().size(); ++part) {
        addresses.push_back(term->totals().data() + part);
      }
    }
    parts = Buffer<const Totals*>(device, addresses);
  }

  ForceTerms terms;
  const ElectrostaticTerm* electrostatics;  ///< the one of them that has any induced dipoles
  MasslessSites sites;
  Buffer<int> first;
  Buffer<Vec3d> shares;
  Buffer<const Totals*> parts;
  Scalar<Totals> total;
};

ForceField::ForceField(Device& device, const System& system, const Configuration& configuration,
                       const ForceSettings& settings)
    : positions_(device, configuration.positions),
      lattice_(device, configuration.cell.lattice()),
      status_(device),
      field_factor_(device, 1),
      field_frequency_(system.outer_field ? system.outer_field->frequency : 0),
      charges_(system.charges ? system.charges->values : std::vector<double>{}) {
  const DeviceState state{device,          system.atom_count(), positions_.data(),
                          lattice_.data(), status_.data(),      field_factor_.data()};
  const std::vector<ClusterAtoms> clusters = form_clusters(system.bonds);
  const auto group_of = [&](Level level, const System& model) {
    ShareLayout layout(model.atom_count());
    const TermSetup setup{state, model, configuration, clusters, settings.precision, layout};
    return level == Level::bonded ? bonded_group(setup)
                                  : nonbonded_group(setup, settings.succession);
  };
  bonded_ = group_of(Level::bonded, system);
  nonbonded_ = group_of(Level::nonbonded, system);
  if (settings.short_ranges) {
    short_range_ = group_of(Level::short_range, short_range_part(system, *settings.short_ranges));
  }
}

std::unique_ptr<ForceField::Group> ForceField::bonded_group(const TermSetup& setup) {
  ForceTerms bonded;
  bonded.push_back(make_valence_term(setup));
  bonded.push_back(make_restraint_term(setup));
  return std::make_unique<Group>(setup, std::move(bonded));
}

std::unique_ptr<ForceField::Group> ForceField::nonbonded_group(const TermSetup& setup,
                                                               Succession succession) {
  // Electrostatics takes longest, so it comes first and the other terms fill its gaps.
  ForceTerms nonbonded;
  const ElectrostaticTerm* electrostatics = nullptr;
  for (auto& term : make_electrostatic_terms(setup, succession)) {
    if (electrostatics == nullptr) electrostatics = term.get();
    nonbonded.push_back(std::move(term));
  }
  add_isotropic_terms(nonbonded, setup);
  nonbonded.push_back(make_charges_in_field(setup));
  nonbonded.push_back(make_snap_term(setup));
  nonbonded.push_back(make_zbl_term(setup));
  return std::make_unique<Group>(setup, std::move(nonbonded), electrostatics);
}

ForceField::~ForceField() = default;

ForceField::Group& ForceField::group(Level level) const {
  if (level == Level::short_range) return *short_range_;
  return level == Level::bonded ? *bonded_ : *nonbonded_;
}

std::vector<ForceField::Group*> ForceField::groups() const {
  std::vector<Group*> all{bonded_.get(), short_range_.get(), nonbonded_.get()};
  std::erase(all, nullptr);
  return all;
}

std::vector<ForceTerm*> ForceField::terms() const {
  std::vector<ForceTerm*> all;
  for (const Group* members : groups()) {
    for (const auto& term : members->terms) all.push_back(term.get());
  }
  return all;
}

Program ForceField::evaluate(Level level, Detail detail) {
  if (!has(level)) return {};
  const Group& members = group(level);
  std::vector<Program> branches;
  branches.reserve(members.terms.size());
  for (const auto& term : members.terms)
    branches.push_back(term->evaluate(gradient(level), detail));
  Program program = members.sites.around(Program().concurrently(std::move(branches)),
                                         positions_.data(), gradient(level));
  if (detail == Detail::gradient) return program;
  return program.launch(SumTotals{static_cast<int>(members.parts.size()), members.parts.data(),
                                  members.total.data()});
}

Program ForceField::evaluate_all(Detail detail) {
  return Program().concurrently({evaluate(Level::nonbonded, detail),
                                 evaluate(Level::short_range, detail),
                                 evaluate(Level::bonded, detail)});
}

Program ForceField::follow_clock(const std::int64_t* steps_done, double time_step) const {
  if (field_frequency_ == 0) return {};
  return Program().launch(
      AlternateField{steps_done, field_frequency_ * time_step, field_factor_.data()});
}

Program ForceField::aside(const Program& evaluation) const {
  Program before;
  Program after;
  for (const Group* members : groups()) {
    if (members->electrostatics == nullptr) continue;
    if (std::int64_t* flag = members->electrostatics->aside_flag()) {
      before.launch(SetFlag{flag, true});
      after.launch(SetFlag{flag, false});
    }
  }
  return before.then(evaluation).then(after);
}

GradientShares ForceField::gradient(Level level) const {
  if (!has(level)) return {};
  return {group(level).shares.data(), group(level).first.data()};
}

LevelGradients ForceField::gradients() const {
  return {gradient(Level::nonbonded), gradient(Level::short_range), gradient(Level::bonded)};
}

const Totals* ForceField::totals(Level level) const {
  return group(level).total.data();
}

Totals ForceField::download_totals() const {
  Totals sum = bonded_->total.download();
  sum.merge(nonbonded_->total.download());
  return sum;
}

std::vector<TermEnergy> ForceField::breakdown() const {
  // The pairs and the mesh of an Ewald sum report one term between them.
  std::vector<TermEnergy> energies;
  for (const auto& members : {bonded_.get(), nonbonded_.get()}) {
    for (const auto& term : members->terms) {
      for (const TermEnergy& part : term->breakdown()) {
        auto sum = std::ranges::lower_bound(energies, part.term, {}, &TermEnergy::term);
        if (sum == energies.end() || sum->term != part.term)
          sum = energies.insert(sum, {part.term});
        sum->energy += part.energy;
        sum->interactions += part.interactions;
      }
    }
  }
  return energies;
}

std::vector<ForceTerm*> ForceField::reporters_of(Term term) const {
  std::vector<ForceTerm*> reporters = terms();
  std::erase_if(reporters, [term](const ForceTerm* candidate) {
    return std::ranges::count(candidate->breakdown(), term, &TermEnergy::term) == 0;
  });
  return reporters;
}

bool ForceField::list_items(Term term, const ItemVisitor& visit) const {
  return std::ranges::all_of(reporters_of(term), [&](const ForceTerm* reporter) {
    return reporter->list_items(term, visit);
  });
}

std::vector<double> ForceField::atom_energies(Term term) const {
  std::vector<double> sums(positions_.size());
  for (const ForceTerm* reporter : reporters_of(term)) {
    const std::vector<double> own = reporter->atom_energies(term);
    std::ranges::transform(own, sums, sums.begin(), std::plus());
    if (own.empty() && !reporter->list_items(term, dividing_among(sums, term))) return {};
  }
  return sums;
}

std::vector<Multipole<double>> ForceField::multipoles() const {
  const ElectrostaticTerm* term = nonbonded_->electrostatics;
  auto sites =
      term != nullptr ? term->multipoles() : std::vector<Multipole<double>>(charges_.size());
  for (std::size_t atom = 0; atom < charges_.size(); ++atom) sites[atom].charge += charges_[atom];
  return sites;
}

std::vector<Vec3d> ForceField::induced_dipoles() const {
  const ElectrostaticTerm* term = nonbonded_->electrostatics;
  return term != nullptr ? term->induced_dipoles() : std::vector<Vec3d>{};
}

SolverEffort ForceField::solver_effort() const {
  const ElectrostaticTerm* term = nonbonded_->electrostatics;
  return term != nullptr ? term->solver_effort() : SolverEffort{};
}

bool ForceField::recover() {
  const Status status = status_.download();
  if (status.healthy()) return false;
  status_.upload({});
  // Only the first fault is kept, and a full list may lie behind any other.
  bool grew = false;
  for (ForceTerm* term : terms()) grew = term->grow() || grew;
  memory_restored();
  if (grew) return true;
  throw NumericalFault(status.fault, describe(status, positions_.download(), lattice_.download()));
}

std::vector<Region> ForceField::memory() const {
  std::vector<Region> regions;
  for (const ForceTerm* term : terms()) {
    std::ranges::copy(term->memory(), std::back_inserter(regions));
  }
  // An evaluation between two steps, such as a volume trial, has the field of the step before.
  if (field_frequency_ != 0) regions.push_back(field_factor_.region());
  return regions;
}

void ForceField::memory_restored() {
  for (ForceTerm* term : terms()) term->memory_restored();
}

}  // namespace polmd
