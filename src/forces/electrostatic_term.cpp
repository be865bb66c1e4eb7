#include "forces/electrostatic_term.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "forces/dipole_solver.hpp"
#include "forces/multipole_list.hpp"

namespace polmd {
namespace {

enum class Part : std::uint8_t { all, permanent, induced };

/// One evaluation of the energy of some of the sources. A pass over all of them gives the multipole
/// and polarization energies in one sum; others take out or put in what the model has differently.
struct Pass {
  Part part;
  Term term;
  int weight;
};

std::vector<Pass> choose_passes(const Electrostatics& model, bool separate) {
  if (!model.polarization) return {{Part::all, Term::multipole, 1}};
  std::vector<Pass> passes{{Part::all, Term::polarization, 1}};
  if (!model.polarization->mutual) passes.push_back({Part::induced, Term::polarization, -1});
  if (separate || !model.multipole_term || model.ewald != model.polarization->ewald) {
    passes.push_back({Part::permanent, Term::polarization, -1});
    if (model.multipole_term) passes.push_back({Part::permanent, Term::multipole, 1});
  }
  return passes;
}

/// Dynamics predicts even if the key file does not ask: the solve still runs to its tolerance.
Predictor choose_predictor(const Polarization& model, Succession succession) {
  if (succession == Succession::unrelated) return Predictor::none;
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
  return mapped(model.polarization->sites, [](const Polarization::Site& site) {
    const double value = site.polarizability;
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
        joint_passes_(choose_passes(model, false)),
        separate_passes_(choose_passes(model, true)),
        local_frames_(state.device, model.frames),
        frames_{{state.positions, nullptr, state.lattice, system.bonds_wrap}, local_frames_.data()},
        local_(state.device,
               mapped(model.multipoles,
                      [](const Multipole<double>& multipole) { return convert<Real>(multipole); })),
        polarizabilities_(state.device, polarizabilities<Real>(model)),
        sorted_polarizabilities_(state.device, state.atom_count),
        places_(state.device, claim_shares(model, layout)),
        sources_(state.device, state.atom_count),
        pair_loads_(state.device, state.atom_count),
        mesh_loads_(state.device, model.ewald && !model.real_space_only ? state.atom_count : 0),
        parts_(state.device, first_part(separate_passes_.size())),
        list_(state, model, system.bonds, frames_.positions, first) {
    const bool body_centred =
        system.cell_shape == CellShape::octahedron || system.cell_shape == CellShape::dodecahedron;
    const auto add_mesh = [&](const EwaldSum& ewald) {
      meshes_.emplace_back(state, ewald, body_centred, list_.buffered().atom_of_slot());
    };
    if (main_ewald_ && !model.real_space_only) {
      add_mesh(*main_ewald_);
      if (model.multipole_term && model.ewald != main_ewald_) add_mesh(*model.ewald);
    }
    if (model.polarization) {
      solver_.emplace(state, *model.polarization,
                      choose_predictor(*model.polarization, succession));
    }
  }

  Program evaluate(const GradientShares& gradient, Detail detail) override {
    const std::vector<Pass>& passes =
        detail == Detail::breakdown ? separate_passes_ : joint_passes_;
    if (detail == Detail::gradient) return place_and_solve().then(forces<false>(passes, gradient));
    // The passes that are left out must not leave the totals of an earlier evaluation.
    return Program()
        .launch(ClearTotals{static_cast<int>(parts_.size()), parts_.data()})
        .then(place_and_solve())
        .then(forces<true>(passes, gradient));
  }

  const Buffer<Totals>& totals() const override { return parts_; }

  std::vector<TermEnergy> breakdown() const override {
    const std::vector<Totals> parts = parts_.download();
    std::vector<TermEnergy> terms;
    for (std::size_t index = 0; index < separate_passes_.size(); ++index) {
      const Term term = separate_passes_[index].term;
      const Totals* own = &parts[first_part(index)];
      if (terms.empty() || terms.back().term != term) {
        terms.push_back(
            {term, terms.empty() ? parts[0].energy : 0, std::llround(own[0].interactions)});
      }
      terms.back().energy += own[0].energy + own[1].energy;
    }
    return terms;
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

  /// The totals of the transfer come first; then each pass has one for pairs and two for the mesh.
  static std::size_t first_part(std::size_t pass) { return 1 + 3 * pass; }

  template <class Function>
  auto in_input_order(Function function) const {
    const std::vector<Source> sources = sources_.download();
    return mapped(list_.buffered().slots().download(),
                  [&](int slot) { return function(sources[slot]); });
  }

  Program place_and_solve() const {
    const NeighborList<Real>& buffered = list_.buffered();
    std::vector<Program> updates{buffered.update()};
    std::vector<Program> placements{
        Program().launch(PlaceMultipoles<Real, sets>{
            state_.atom_count, frames_, local_.data(), polarizabilities_.data(),
            solver_ ? solver_->history() : DipoleHistory<Real, sets>{}, buffered.slots().data(),
            sources_.data(), sorted_polarizabilities_.data()}),
        buffered.place()};
    for (const Mesh& mesh : meshes_) {
      updates.push_back(mesh.update());
      placements.push_back(mesh.place());
    }
    Program program;
    program.concurrently(updates).concurrently(placements);
    if (!solver_) return program.then(list_.prune());
    return program.then(solver_->solve({.list = list_.pairs(),
                                        .closest = list_.closest_pairs(),
                                        .screening = list_.screening(main_ewald_),
                                        .mesh = meshes_.empty() ? nullptr : &meshes_.front(),
                                        .sources = sources_.data(),
                                        .polarizabilities = sorted_polarizabilities_.data(),
                                        .slots = buffered.slots().data(),
                                        .atom_of_slot = buffered.atom_of_slot()},
                                       list_.prune()));
  }

  template <bool measures>
  Program forces(const std::vector<Pass>& passes, const GradientShares& gradient) {
    if (passes.size() > 1 && selected_.size() == 0)
      selected_ = Buffer<Source>(state_.device, sources_.size());
    Program program;
    for (std::size_t index = 0; index < passes.size(); ++index) {
      program.then(loads<measures>(passes[index], index == 0, parts_.data() + first_part(index)));
    }
    return program.launch(TransferLoads<Real, sets, measures>{
        state_.atom_count, frames_, list_.buffered().slots().data(), pair_loads_.data(),
        meshes_.empty() ? nullptr : mesh_loads_.data(), sources_.data(), polarizabilities_.data(),
        coulomb_, places_.data(), gradient, parts_.data()});
  }

  template <bool measures>
  Program loads(const Pass& pass, bool first, Totals* totals) const {
    Program program;
    const Source* sources = pass.part == Part::all ? sources_.data() : selected_.data();
    if (pass.part != Part::all) {
      program.launch(SelectSources<Real, sets>{state_.atom_count, pass.part == Part::permanent,
                                               sources_.data(), selected_.data()});
    }
    const bool polarization = pass.term == Term::polarization;
    const auto weight = static_cast<Real>(pass.weight);
    Program reciprocal;
    if (!meshes_.empty()) {
      reciprocal =
          (polarization ? meshes_.front() : meshes_.back())
              .template loads<measures>(sources, {mesh_loads_.data(), weight, first}, coulomb_,
                                        pass.part == Part::induced ? 0 : net_charge_, totals + 1);
    }
    return program.concurrently(
        {reciprocal, Program().launch(MultipoleForces<Real, sets, measures>{
                         list_.pairs(),
                         sources,
                         list_.screening(polarization ? main_ewald_ : multipole_ewald_),
                         {pair_loads_.data(), weight, first},
                         coulomb_,
                         polarization,
                         totals})});
  }

  DeviceState state_;
  double coulomb_, net_charge_;
  std::optional<EwaldSum> multipole_ewald_, main_ewald_;
  std::vector<Pass> joint_passes_, separate_passes_;
  Buffer<LocalFrame> local_frames_;
  Frames frames_;
  Buffer<Multipole<Real>> local_;
  Buffer<Polarizability<Real>> polarizabilities_, sorted_polarizabilities_;
  Buffer<FrameShares> places_;
  Buffer<Source> sources_, selected_;
  Buffer<Load<Real>> pair_loads_, mesh_loads_;
  Buffer<Totals> parts_;
  MultipoleList<Real> list_;
  std::vector<Mesh>
      meshes_;  // that of the main Ewald sum, then that of the multipoles if it differs
  std::optional<DipoleSolver<Real, sets>> solver_;
};

/// One set of dipoles is enough if the two permanent fields are the same.
bool needs_two_sets(const Electrostatics& model) {
  return model.polarization && std::ranges::any_of(model.scaled.kinds, [&](int kind) {
           return model.scaled.scales[kind].direct != model.scaled.scales[kind].polar;
         });
}

}  // namespace

std::unique_ptr<ElectrostaticTerm> make_electrostatic_term(const DeviceState& state,
                                                           const System& system,
                                                           const Configuration& first,
                                                           const ForceSettings& settings,
                                                           ShareLayout& layout) {
  if (!system.electrostatics) return nullptr;
  const Electrostatics& model = *system.electrostatics;
  const auto make = [&]<class Real>(Real /*type*/) -> std::unique_ptr<ElectrostaticTerm> {
    if (needs_two_sets(model)) {
      return std::make_unique<Multipoles<Real, 2>>(state, system, model, first, settings.succession,
                                                   layout);
    }
    return std::make_unique<Multipoles<Real, 1>>(state, system, model, first, settings.succession,
                                                 layout);
  };
  return settings.precision == Precision::mixed ? make(float{}) : make(double{});
}

}  // namespace polmd
