#include "forces/electrostatic_term.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>

#include "forces/dipole_solver.hpp"
#include "forces/moving_charges.hpp"
#include "forces/multipole_items.hpp"
#include "forces/multipole_passes.hpp"
#include "forces/overlap_terms.hpp"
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
/// A pass has one for its pairs, two for the mesh, and one for a uniform field.
constexpr std::size_t entries_of_pass = 4;

/// Dynamics predicts even if the key file does not ask: the solve still runs to its tolerance.
Predictor choose_predictor(const Polarization& model, Succession succession) {
  if (succession == Succession::unrelated) return Predictor::none;
  if (succession == Succession::long_steps && model.predictor != Predictor::none) {
    return Predictor::linear;
  }
  return model.predictor == Predictor::unspecified ? Predictor::aspc : model.predictor;
}

std::vector<FrameShares> claim_shares(const Electrostatics& model, ShareLayout& layout) {
  const auto claim = [&](int atom) { return atom < 0 ? -1 : layout.claim(atom); };
  std::vector<FrameShares> places;
  places.reserve(model.frames.size());
  for (int atom = 0; const LocalFrame& frame : model.frames) {
    places.push_back({claim(atom++), {claim(frame.z), claim(frame.x), claim(frame.y)}});
  }
  return places;
}

template <class Real>
std::vector<Polarizability<Real>> polarizabilities(const Electrostatics& model) {
  if (!model.polarization) return std::vector<Polarizability<Real>>(model.frames.size());
  return mapped(model.polarization->polarizabilities, [](double value) {
    return Polarizability<Real>{static_cast<Real>(value),
                                static_cast<Real>(value == 0 ? 0 : 1 / value)};
  });
}

template <class Real, int sets>
class Multipoles final : public ElectrostaticTerm {
 public:
  Multipoles(const DeviceState& state, const System& system, const Electrostatics& model,
             const Configuration& first, Succession succession, ShareLayout& layout)
      : state_(state),
        coulomb_(model.coulomb),
        net_charge_(std::transform_reduce(model.multipoles.begin(), model.multipoles.end(), 0.0,
                                          std::plus(), std::mem_fn(&Multipole<double>::charge))),
        multipole_ewald_(model.ewald),
        main_ewald_(model.polarization ? model.polarization->ewald : model.ewald),
        multipole_term_(model.multipole_term),
        local_frames_(state.device, model.frames),
        frames_{{state.positions, nullptr, state.lattice, system.bonds_wrap}, local_frames_.data()},
        local_(state.device, narrowed<Real>(model.multipoles)),
        polarizabilities_(state.device, polarizabilities<Real>(model)),
        sorted_polarizabilities_(state.device, state.atom_count),
        places_(state.device, claim_shares(model, layout)),
        sources_(state.device, state.atom_count),
        list_(state, model, system.bonds, frames_.positions, first),
        screening_(state.device, model),
        flux_(state, frames_.positions, model.flux, layout) {
    const int* atom_of_slot = list_.buffered().atom_of_slot();
    const auto add_mesh = [&](const EwaldSum& ewald) {
      meshes_.emplace_back(state, ewald, is_body_centred(system.cell_shape), atom_of_slot);
    };
    if (main_ewald_ && !model.real_space_only) {
      add_mesh(*main_ewald_);
      if (model.multipole_term && model.ewald && model.ewald != main_ewald_) add_mesh(*model.ewald);
    }
    if (system.outer_field) {
      uniform_.emplace(state, system, *system.outer_field,
                       mapped(model.multipoles, &Multipole<double>::charge), atom_of_slot);
    }
    if (model.polarization) {
      solver_.emplace(state, *model.polarization,
                      choose_predictor(*model.polarization, succession));
    }
    if (model.repulsion) repulsion_.emplace(state.device, model, *model.repulsion);
    if (model.charge_transfer) transfer_.emplace(state.device, model, *model.charge_transfer);
    if (model.exchange) exchange_.emplace(state.device, model, *model.exchange);

    joint_passes_ = choose_passes(model, series(), false);
    separate_passes_ = choose_passes(model, series(), true);
    parts_ = Buffer<Totals>(state.device, entry_count + entries_of_pass * separate_passes_.size());
    layer_count_ = 1 + !meshes_.empty() + !!repulsion_ + !!transfer_ + !!exchange_;
    loads_ = Buffer<Load<Real>>(state.device, layer_count_ * sources_.size());
  }

  Program evaluate(const GradientShares& gradient, Detail detail) override {
    const std::vector<Pass>& passes =
        detail == Detail::breakdown ? separate_passes_ : joint_passes_;
    if (detail == Detail::gradient) return place().then(forces<false>(passes, gradient));
    // The passes that are left out must not leave the totals of an earlier evaluation.
    return Program()
        .launch(ClearTotals{static_cast<int>(parts_.size()), parts_.data()})
        .then(place())
        .then(forces<true>(passes, gradient));
  }

  const Buffer<Totals>& totals() const override { return parts_; }

  std::vector<TermEnergy> breakdown() const override {
    const std::vector<Totals> parts = parts_.download();
    std::map<Term, TermEnergy> terms;
    // The first entry of a term gives its count.
    const auto add = [&](Term term, std::size_t entry) {
      const TermEnergy first{term, 0, std::llround(parts[entry].interactions)};
      terms.try_emplace(term, first).first->second.energy += parts[entry].energy;
    };
    for (std::size_t entry = entry_count; entry < parts.size(); ++entry) {
      add(separate_passes_[(entry - entry_count) / entries_of_pass].term, entry);
    }
    if (multipole_term_) add(Term::multipole, wrapped_ions);
    if (solver_) {
      for (const Entry entry : {torques, series_work, exchange_forces}) {
        add(Term::polarization, entry);
      }
    }
    if (repulsion_) add(Term::repulsion, repulsion_forces);
    if (transfer_) add(Term::charge_transfer, transfer_forces);
    const auto energies = std::views::values(terms);
    return {energies.begin(), energies.end()};
  }

  bool list_items(Term term, const ItemVisitor& visit) const override {
    if constexpr (std::is_same_v<Real, double>) {
      const auto list_overlaps = [&](const auto& kernel) {
        const auto energy_of = [&](const ListedPair& pair) {
          return coulomb_ * pair.energy(kernel);
        };
        list_pairs(kernel.list, list_.buffered().atom_of_slot(), energy_of, visit);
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

  const DipoleSeries<Real, sets>* series() const { return solver_ ? solver_->series() : nullptr; }

  MultipoleItems<sets> items(Term term) const {
    return {term,       list_.pairs(), list_.buffered().atom_of_slot(), sources_.data(),
            screening_, coulomb_};
  }

  template <class Function>
  auto in_input_order(Function function) const {
    const std::vector<Source> sources = sources_.download();
    return mapped(list_.buffered().slots().download(),
                  [&](int slot) { return function(sources[slot]); });
  }

  Program place() const {
    const NeighborList<Real>& buffered = list_.buffered();
    std::vector<Program> updates{buffered.update(), flux_.move()};
    std::vector<Program> placements{Program().launch(PlaceMultipoles<Real, sets>{
        state_.atom_count, frames_, local_.data(), flux_.gains(),
        repulsion_ ? repulsion_->multipoles() : SecondMultipoles<Real>{}, polarizabilities_.data(),
        solver_ ? solver_->history() : DipoleHistory<Real, sets>{}, buffered.slots().data(),
        sources_.data(), sorted_polarizabilities_.data()})};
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
            .sources = sources_.data(),
            .polarizabilities = sorted_polarizabilities_.data(),
            .stiffening = exchange_ ? exchange_->stiffening() : nullptr,
            .slots = list_.buffered().slots().data(),
            .atom_of_slot = list_.buffered().atom_of_slot()};
  }

  /// Whatever may run at the same time has a layer of its own: first the pairs, then the mesh.
  Load<Real>* layer(int index) const { return loads_.data() + index * sources_.size(); }

  template <bool measures>
  Program forces(const std::vector<Pass>& passes, const GradientShares& gradient) {
    if (passes.size() > 1 && selected_.size() == 0) {
      selected_ = Buffer<Source>(state_.device, sources_.size());
    }
    Totals* totals = parts_.data();
    int layers_left = layer_count_;
    const auto output = [&](Entry entry) {
      return OverlapOutput<Real>{layer(--layers_left), coulomb_, totals + entry};
    };

    // What needs no dipoles fills the gaps that the solver leaves.
    Program aside;
    if (repulsion_)
      aside.then(repulsion_->template forces<measures>(list_, output(repulsion_forces)));
    if (transfer_) aside.then(transfer_->template forces<measures>(list_, output(transfer_forces)));
    if (measures && uniform_ && multipole_term_) {
      aside.then(uniform_->wrap_ions(coulomb_, totals + wrapped_ions));
    }

    Program program = list_.prune();
    Program main;
    if (exchange_) program.then(exchange_->stiffen(list_));
    if (solver_) {
      program = solver_->begin(problem(), program);
      main = solver_->finish(problem());
    }
    if constexpr (sets == 1) {
      if (exchange_) {
        main.then(
            exchange_->template forces<measures>(list_, sources_.data(), output(exchange_forces)));
      }
    }
    if (measures && series() != nullptr) {
      main.then(series()->work(sorted_polarizabilities_.data(), coulomb_, totals + series_work));
    }
    for (std::size_t index = 0; index < passes.size(); ++index) {
      main.then(loads<measures>(passes[index], index == 0,
                                totals + entry_count + entries_of_pass * index));
    }
    return program.concurrently({main, aside})
        .launch(TransferLoads<Real, sets, measures>{
            state_.atom_count, frames_, list_.buffered().slots().data(), loads_.data(),
            layer_count_, sources_.data(), series() == nullptr ? polarizabilities_.data() : nullptr,
            coulomb_, places_.data(), gradient, flux_.potentials(), totals + torques})
        .then(flux_.forces(gradient, measures ? totals + flux_forces : nullptr));
  }

  template <bool measures>
  Program loads(const Pass& pass, bool first, Totals* totals) const {
    Program program;
    const bool permanent = pass.part != Pass::Part::induced;
    const Source* sources = pass.part == Pass::Part::all ? sources_.data() : selected_.data();
    if (pass.part != Pass::Part::all) {
      program.launch(ComposeSources<Real, sets>{state_.atom_count,
                                                permanent ? sources_.data() : nullptr, pass.dipoles,
                                                selected_.data()});
    }
    const bool polarization = pass.term == Term::polarization;
    const auto weight = static_cast<Real>(pass.weight);
    Program reciprocal;
    if (!meshes_.empty()) {
      reciprocal = (polarization ? meshes_.front() : meshes_.back())
                       .template loads<measures>(sources, {layer(1), weight, first, permanent},
                                                 coulomb_, permanent ? net_charge_ : 0, totals + 1);
    }
    Program pairs = screening_.template with_screening<sets>(
        polarization ? main_ewald_ : multipole_ewald_, permanent,
        [&]<class Screening>(const Screening& screening) {
          return Program().launch(
              MultipoleForces<Screening, sets, measures>{list_.pairs(),
                                                         sources,
                                                         screening,
                                                         {layer(0), weight, first, permanent},
                                                         coulomb_,
                                                         polarization,
                                                         totals});
        });
    if (uniform_) {
      pairs
          .then(uniform_->find(sources, permanent, coulomb_ * weight,
                               measures ? totals + 3 : nullptr))
          .launch(UniformLoads<Real, sets>{state_.atom_count,
                                           sources,
                                           list_.buffered().atom_of_slot(),
                                           state_.positions,
                                           uniform_->value(),
                                           {layer(0), weight, false, permanent}});
    }
    return program.concurrently({reciprocal, pairs});
  }

  DeviceState state_;
  double coulomb_, net_charge_;
  std::optional<EwaldSum> multipole_ewald_, main_ewald_;
  bool multipole_term_;
  Buffer<LocalFrame> local_frames_;
  Frames frames_;
  Buffer<Multipole<Real>> local_;
  Buffer<Polarizability<Real>> polarizabilities_, sorted_polarizabilities_;
  Buffer<FrameShares> places_;
  Buffer<Source> sources_, selected_;
  MultipoleList<Real> list_;
  ScreeningTables<Real> screening_;
  MovingCharges flux_;
  /// That of the main Ewald sum, then that of the multipoles if it differs.
  std::vector<Mesh> meshes_;
  std::optional<UniformField> uniform_;
  std::optional<DipoleSolver<Real, sets>> solver_;
  std::optional<PauliRepulsion<Real>> repulsion_;
  std::optional<ChargeTransfer<Real>> transfer_;
  std::optional<ExchangePolarization<Real>> exchange_;
  std::vector<Pass> joint_passes_, separate_passes_;
  Buffer<Totals> parts_;
  int layer_count_ = 0;
  Buffer<Load<Real>> loads_;
};

std::unique_ptr<ElectrostaticTerm> make_multipoles(const DeviceState& state, const System& system,
                                                   const Electrostatics& model,
                                                   const Configuration& first,
                                                   const ForceSettings& settings,
                                                   ShareLayout& layout) {
  const auto make = [&]<class Real>(Real /*type*/) -> std::unique_ptr<ElectrostaticTerm> {
    if (model.has_two_sets()) {
      return std::make_unique<Multipoles<Real, 2>>(state, system, model, first, settings.succession,
                                                   layout);
    }
    return std::make_unique<Multipoles<Real, 1>>(state, system, model, first, settings.succession,
                                                 layout);
  };
  return settings.precision == Precision::mixed ? make(float{}) : make(double{});
}

}  // namespace

std::vector<std::unique_ptr<ElectrostaticTerm>> make_electrostatic_terms(
    const DeviceState& state, const System& system, const Configuration& first,
    const ForceSettings& settings, ShareLayout& layout) {
  std::vector<std::unique_ptr<ElectrostaticTerm>> terms;
  if (!system.electrostatics) return terms;
  const auto add = [&](const Electrostatics& model) {
    terms.push_back(make_multipoles(state, system, model, first, settings, layout));
  };
  if (system.inactive.any()) {
    std::ranges::for_each(split_off_pair_terms(*system.electrostatics, system.inactive), add);
  } else {
    add(*system.electrostatics);
  }
  return terms;
}

}  // namespace polmd
