#include "forces/electrostatic_term.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>

#include "forces/dipole_solver.hpp"
#include "forces/multipole_items.hpp"
#include "forces/multipole_passes.hpp"
#include "forces/multipole_sites.hpp"
#include "forces/overlap_terms.hpp"
#include "forces/term_setup.hpp"
#include "model/inactive_pairs.hpp"

namespace polmd {
namespace {

/// The totals that do not belong to a pass. Those of the passes follow them.
enum Entry : std::uint8_t {
  torques,
  series_work,
  flux_forces,
  exchange_forces,
  wrapped_ions,
  repulsion_forces,
  transfer_forces,
  entry_count,
};

/// The totals of one pass. The mesh fills the two in the middle.
enum PassEntry : std::uint8_t {
  pairs_entry,
  spectrum_entry,
  gather_entry,
  field_entry,
  entries_of_pass
};

/// Puts the sites, the solver, the passes and the terms of overlap in the order of an evaluation.
template <class Real, int sets>
class Multipoles final : public ElectrostaticTerm {
 public:
  Multipoles(const TermSetup& setup, const Electrostatics& model, Succession succession)
      : state_(setup.state),
        coulomb_(model.coulomb),
        net_charge_(std::transform_reduce(model.multipoles.begin(), model.multipoles.end(), 0.0,
                                          std::plus(), std::mem_fn(&Multipole<double>::charge))),
        multipole_ewald_(model.ewald),
        main_ewald_(model.polarization ? model.polarization->ewald : model.ewald),
        multipole_term_(model.multipole_term),
        sites_(state_, model, setup.system.bonds_wrap, setup.layout),
        list_(state_, model, setup.clusters, sites_.positions(), setup.first),
        screening_(state_.device, model) {
    const System& system = setup.system;
    const auto add_mesh = [&](const EwaldSum& ewald) {
      meshes_.emplace_back(state_, ewald, is_body_centred(system.cell_shape), atom_of_slot());
    };
    if (main_ewald_ && !model.real_space_only) {
      add_mesh(*main_ewald_);
      if (model.multipole_term && model.ewald && model.ewald != main_ewald_) add_mesh(*model.ewald);
    }
    if (system.outer_field) {
      uniform_.emplace(state_, system, *system.outer_field,
                       mapped(model.multipoles, &Multipole<double>::charge), atom_of_slot());
    }
    if (model.polarization) {
      solver_.emplace(state_, *model.polarization,
                      choose_predictor(*model.polarization, succession));
    }
    if (model.repulsion) repulsion_.emplace(state_.device, model, *model.repulsion);
    if (model.charge_transfer) transfer_.emplace(state_.device, model, *model.charge_transfer);
    if (model.exchange) exchange_.emplace(state_.device, model, *model.exchange);

    passes_ = choose_passes(model, series());
    parts_ = Buffer<Totals>(state_.device, entry_count + entries_of_pass * passes_.size());
    if (has_joint_pass(model)) permanent_parts_ = Buffer<Totals>(state_.device, entries_of_pass);
    layer_count_ = 1 + static_cast<int>(std::ranges::count(
                           std::array{!meshes_.empty(), repulsion_.has_value(),
                                      transfer_.has_value(), exchange_.has_value()},
                           true));
    loads_ = Buffer<Load<Real>>(state_.device, layer_count_ * sites_.sources().size());
  }

  Program evaluate(const GradientShares& gradient, Detail detail) override {
    if (detail == Detail::gradient) return place().then(forces<false>(gradient));
    Program program = place().then(forces<true>(gradient));
    if (detail == Detail::breakdown && is_joint()) {
      const Pass permanent{.part = Pass::Part::permanent,
                           .term = Term::multipole,
                           .weight = 1,
                           .only_measures = true};
      program.then(loads<true>(permanent, false, permanent_parts_.data()));
    }
    return program;
  }

  const Buffer<Totals>& totals() const override { return parts_; }

  std::vector<TermEnergy> breakdown() const override {
    const std::vector<Totals> parts = parts_.download();
    std::map<Term, TermEnergy> terms;
    // The first entry of a term gives its count.
    const auto add = [&](Term term, const Totals& part) {
      const TermEnergy first{term, 0, std::llround(part.interactions)};
      terms.try_emplace(term, first).first->second.energy += part.energy;
    };
    for (std::size_t entry = entry_count; entry < parts.size(); ++entry) {
      add(passes_[(entry - entry_count) / entries_of_pass].term, parts[entry]);
    }
    if (is_joint()) {
      for (const Totals& part : permanent_parts_.download()) {
        add(Term::multipole, part);
        add(Term::polarization, {.energy = -part.energy});
      }
    }
    if (multipole_term_) add(Term::multipole, parts[wrapped_ions]);
    if (solver_) {
      for (const Entry entry : {torques, series_work, exchange_forces}) {
        add(Term::polarization, parts[entry]);
      }
    }
    if (repulsion_) add(Term::repulsion, parts[repulsion_forces]);
    if (transfer_) add(Term::charge_transfer, parts[transfer_forces]);
    const auto energies = std::views::values(terms);
    return {energies.begin(), energies.end()};
  }

  bool list_items(Term term, const ItemVisitor& visit) const override {
    if constexpr (std::is_same_v<Real, double>) {
      const auto list_overlaps = [&](const auto& kernel) {
        const auto energy_of = [&](const ListedPair& pair) {
          return coulomb_ * pair.energy(kernel);
        };
        list_pairs(kernel.list, atom_of_slot(), energy_of, visit);
      };
      if (term == Term::repulsion && repulsion_) {
        list_overlaps(repulsion_->template kernel<true>(list_, {}));
      } else if (term == Term::charge_transfer && transfer_) {
        list_overlaps(transfer_->template kernel<true>(list_, {}));
      } else {
        items(term).list_items(std::nullopt, visit);
      }
    }
    return std::is_same_v<Real, double>;
  }

  std::vector<double> atom_energies(Term term) const override {
    if constexpr (std::is_same_v<Real, double>) {
      if (term == Term::multipole && multipole_ewald_ && !meshes_.empty()) {
        return items(term).atom_energies(state_.atom_count, *multipole_ewald_, meshes_.back());
      }
      if (term == Term::polarization && main_ewald_ && !meshes_.empty()) {
        return items(term).atom_energies(state_.atom_count, *main_ewald_, meshes_.front());
      }
    }
    return {};
  }

  std::vector<Multipole<double>> multipoles() const override {
    return in_input_order([](const Source& source) { return convert<double>(source.permanent); });
  }

  std::vector<Vec3d> induced_dipoles() const override {
    if (!solver_) return {};
    return in_input_order([](const Source& source) {
      return convert<double>(source.induced.mean() + source.induced.difference());
    });
  }

  SolverEffort solver_effort() const override {
    const SolveCounts counts = solver_ ? solver_->counts() : SolveCounts{};
    return {counts.solves, counts.iterations};
  }

  std::int64_t* aside_flag() const override { return solver_ ? solver_->aside_flag() : nullptr; }

  bool grow() override {
    bool grew = list_.grow();
    for (Mesh& mesh : meshes_) grew = mesh.grow() || grew;
    return grew;
  }

  std::vector<Region> memory() const override {
    std::vector<Region> regions = list_.buffered().memory();
    if (solver_) std::ranges::copy(solver_->memory(), std::back_inserter(regions));
    return regions;
  }

  void memory_restored() override { list_.buffered().memory_restored(); }

 private:
  using Source = Padded<SiteSource<Real, sets>>;
  using Mesh = ParticleMesh<Real, sets>;
  using Pass = MultipolePass<Real, sets>;

  bool is_joint() const { return permanent_parts_.size() > 0; }
  const int* slots() const { return list_.buffered().slots().data(); }
  const int* atom_of_slot() const { return list_.buffered().atom_of_slot(); }
  const DipoleSeries<Real, sets>* series() const { return solver_ ? solver_->series() : nullptr; }

  MultipoleItems<sets> items(Term term) const {
    return {term, list_.pairs(), atom_of_slot(), sites_.sources().data(), screening_, coulomb_};
  }

  template <class Function>
  auto in_input_order(Function function) const {
    const std::vector<Source> sources = sites_.sources().download();
    return mapped(list_.buffered().slots().download(),
                  [&](int slot) { return function(sources[slot]); });
  }

  /// Brings the list, the meshes and the sources to the present positions.
  Program place() const {
    std::vector<Program> updates{list_.buffered().update(), sites_.move_charges()};
    std::vector<Program> placements{
        sites_.place(slots(), repulsion_ ? repulsion_->multipoles() : SecondMultipoles<Real>{},
                     solver_ ? solver_->history() : DipoleHistory<Real, sets>{})};
    for (const Mesh& mesh : meshes_) {
      updates.push_back(mesh.update());
      placements.push_back(mesh.place());
    }
    return Program().concurrently(updates).concurrently(placements);
  }

  typename DipoleSolver<Real, sets>::Problem problem() const {
    return {.list = list_.pairs(),
            .closest = list_.closest_pairs(),
            .screening = screening_,
            .mesh = meshes_.empty() ? nullptr : &meshes_.front(),
            .uniform = uniform_ ? &*uniform_ : nullptr,
            .sources = sites_.sources().data(),
            .polarizabilities = sites_.polarizabilities(),
            .stiffening = exchange_ ? exchange_->stiffening() : nullptr,
            .slots = slots(),
            .atom_of_slot = atom_of_slot()};
  }

  /// Whatever may run at the same time has a layer of loads of its own: first the pairs, then any
  /// mesh, and from the last one down the terms of overlap.
  Load<Real>* layer(int index) const { return loads_.data() + index * sites_.sources().size(); }

  template <bool measures>
  Program forces(const GradientShares& gradient) {
    Totals* totals = parts_.data();
    int layers_left = layer_count_;
    const auto output = [&](Entry entry) {
      return OverlapOutput<Real>{layer(--layers_left), coulomb_, totals + entry};
    };

    // This fills the gaps that the solver leaves.
    Program without_dipoles;
    if (repulsion_) {
      without_dipoles.then(repulsion_->template forces<measures>(list_, output(repulsion_forces)));
    }
    if (transfer_) {
      without_dipoles.then(transfer_->template forces<measures>(list_, output(transfer_forces)));
    }
    if (measures && uniform_ && multipole_term_) {
      without_dipoles.then(uniform_->wrap_ions(coulomb_, totals + wrapped_ions));
    }

    Program program = list_.prune();
    Program with_dipoles;
    if (exchange_) program.then(exchange_->stiffen(list_));
    if (solver_) {
      program = solver_->begin(problem(), program);
      with_dipoles = solver_->finish(problem());
    }
    if constexpr (sets == 1) {
      if (exchange_) {
        with_dipoles.then(exchange_->template forces<measures>(list_, sites_.sources().data(),
                                                               output(exchange_forces)));
      }
    }
    if (measures && series() != nullptr) {
      with_dipoles.then(series()->work(sites_.polarizabilities(), coulomb_, totals + series_work));
    }
    for (std::size_t index = 0; index < passes_.size(); ++index) {
      with_dipoles.then(loads<measures>(passes_[index], index == 0,
                                        totals + entry_count + entries_of_pass * index));
    }
    return program.concurrently({with_dipoles, without_dipoles})
        .then(sites_.template transfer<measures>(slots(), loads_, gradient, totals + torques,
                                                 totals + flux_forces));
  }

  /// The loads of one pass. The first overwrites those of the evaluation before.
  template <bool measures>
  Program loads(const Pass& pass, bool first, Totals* totals) {
    if (pass.part != Pass::Part::all && selected_.size() == 0) {
      selected_ = Buffer<Source>(state_.device, sites_.sources().size());
    }
    Program program;
    const bool permanent = pass.part != Pass::Part::induced;
    const Source* sources =
        pass.part == Pass::Part::all ? sites_.sources().data() : selected_.data();
    if (pass.part != Pass::Part::all) {
      program.launch(ComposeSources<Real, sets>{state_.atom_count,
                                                permanent ? sites_.sources().data() : nullptr,
                                                pass.dipoles, selected_.data()});
    }
    const bool polarization = pass.term == Term::polarization;
    const auto weight = static_cast<Real>(pass.weight);
    const auto output = [&](int index, bool overwrites) {
      return LoadOutput<Real>{pass.only_measures ? nullptr : layer(index), weight, overwrites,
                              permanent};
    };
    Program reciprocal;
    if (!meshes_.empty()) {
      reciprocal =
          (polarization ? meshes_.front() : meshes_.back())
              .template loads<measures>(sources, output(1, first), coulomb_,
                                        permanent ? net_charge_ : 0, totals + spectrum_entry);
    }
    Program pairs = screening_.template with_screening<sets>(
        polarization ? main_ewald_ : multipole_ewald_, permanent,
        [&]<class Screening>(const Screening& screening) {
          return Program().launch(MultipoleForces<Screening, sets, measures>{
              list_.pairs(), sources, screening, output(0, first), coulomb_, polarization,
              totals + pairs_entry});
        });
    if (uniform_) {
      pairs
          .then(uniform_->find(sources, permanent, coulomb_ * weight,
                               measures ? totals + field_entry : nullptr))
          .launch(UniformLoads<Real, sets>{state_.atom_count, sources, atom_of_slot(),
                                           state_.positions, uniform_->value(), output(0, false)});
    }
    return program.concurrently({reciprocal, pairs});
  }

  DeviceState state_;
  double coulomb_, net_charge_;
  std::optional<EwaldSum> multipole_ewald_, main_ewald_;
  bool multipole_term_;
  MultipoleSites<Real, sets> sites_;
  Buffer<Source> selected_;  ///< for a pass over a part of the sources
  MultipoleList<Real> list_;
  ScreeningTables<Real> screening_;
  /// That of the main Ewald sum, then that of the multipoles if it differs.
  std::vector<Mesh> meshes_;
  std::optional<UniformField> uniform_;
  std::optional<DipoleSolver<Real, sets>> solver_;
  std::optional<PauliRepulsion<Real>> repulsion_;
  std::optional<ChargeTransfer<Real>> transfer_;
  std::optional<ExchangePolarization<Real>> exchange_;
  std::vector<Pass> passes_;
  Buffer<Totals> parts_;
  Buffer<Totals> permanent_parts_;  ///< of the pass that takes a joint energy apart
  int layer_count_ = 0;
  Buffer<Load<Real>> loads_;
};

template <class Real>
std::unique_ptr<ElectrostaticTerm> make_multipoles(const TermSetup& setup,
                                                   const Electrostatics& model,
                                                   Succession succession) {
  if (model.has_two_sets()) return std::make_unique<Multipoles<Real, 2>>(setup, model, succession);
  return std::make_unique<Multipoles<Real, 1>>(setup, model, succession);
}

}  // namespace

std::vector<std::unique_ptr<ElectrostaticTerm>> make_electrostatic_terms(const TermSetup& setup,
                                                                         Succession succession) {
  const System& system = setup.system;
  std::vector<std::unique_ptr<ElectrostaticTerm>> terms;
  if (!system.electrostatics) return terms;
  const auto add = [&](const Electrostatics& model) {
    terms.push_back(in_precision(setup.precision, [&]<class Real> {
      return make_multipoles<Real>(setup, model, succession);
    }));
  };
  if (system.inactive.any()) {
    std::ranges::for_each(split_off_pair_terms(*system.electrostatics, system.inactive), add);
  } else {
    add(*system.electrostatics);
  }
  return terms;
}

}  // namespace polmd
