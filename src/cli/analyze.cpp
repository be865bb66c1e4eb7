#include <fmt/format.h>

#include <optional>

#include "cli/analyses.hpp"
#include "cli/analyze_request.hpp"
#include "cli/frames.hpp"
#include "cli/reports.hpp"
#include "cli/session.hpp"
#include "device/loader.hpp"
#include "tasks/itemizer.hpp"

namespace polmd::cli {
namespace {

void print_terms(const std::vector<TermEnergy>& terms, Digits digits, Json& result) {
  fmt::print("\n Energy Component Breakdown :           Kcal/mole        Interactions\n\n");
  Json listed = Json::object();
  for (const auto& [term, energy, interactions] : terms) {
    if (interactions == 0 && energy == 0) continue;
    fmt::print(" {:24}{} {:16}\n", label(term), digits.within(energy, 24), interactions);
    listed.set(label(term), {{"energy_kcal_mol", energy}, {"interactions", interactions}});
  }
  result.set("terms", std::move(listed));
}

void print_virial(const Symmetric<double>& virial, const Lattice& lattice, int atom_count,
                  Json& result) {
  fmt::print("\n{}", matrix_lines(" Internal Virial Tensor :", virial.rows()));
  result.set("virial_kcal_mol", virial.rows());
  if (!lattice.periodic()) return;
  fmt::print("\n");
  result.set("pressure_atm",
             print_pressure(" Pressure (Temp 298 K) :", virial, lattice, atom_count));
}

/// As in Tinker: an Ewald sum has no such part, and among single atoms it would be the total.
bool has_intermolecular_energy(const Input& input) {
  const int molecules = input.topology.molecules.size();
  return molecules > 1 && molecules < input.system.atom_count() && !input.keywords.has("ewald");
}

/// The letters that need an energy.
class EnergyAnalyses {
 public:
  EnergyAnalyses(const Arguments& arguments, const Input& input, const AnalyzeRequest& request)
      : input_(input),
        request_(request),
        intermolecular_(request.wants("EALD") && has_intermolecular_energy(input)),
        itemizes_(intermolecular_ || request.wants("ALD")),
        hardware_(open_hardware(arguments, input,
                                {.evaluations = itemizes_ ? 0 : input.rough_frame_count})),
        evaluator_(*hardware_.device, input.system, input.configuration, hardware_.precision) {
    if (!itemizes_ || (hardware_.device->is_host() && hardware_.precision == Precision::full))
      return;
    host_ = open_cpu({});
    on_host_.emplace(*host_, input.system, input.configuration, Precision::full);
  }

  void print(const Configuration& frame, const AtomChoice& chosen, Json& result) {
    const Lattice lattice = frame.cell.lattice();
    const Digits digits = digits_of(input_);
    const bool energies = request_.wants("EALD");
    const Evaluation evaluation = evaluator_.evaluate(
        frame.positions, lattice, energies ? Detail::breakdown : Detail::totals);
    const std::vector<TermEnergy> terms =
        on_host_ ? on_host_->evaluate(frame.positions, lattice, Detail::breakdown).terms
                 : evaluation.terms;
    const Itemized itemized{input_, (on_host_ ? *on_host_ : evaluator_).force_field(), terms,
                            digits};

    if (request_.wants("LD")) print_interactions(itemized, !request_.wants("D"), result);
    if (const auto energy =
            intermolecular_ ? intermolecular_energy(itemized.force_field, terms, input_.topology)
                            : std::nullopt) {
      fmt::print("\n Intermolecular Energy : {} Kcal/mole\n", digits.within(*energy, 24));
      result.set("intermolecular_kcal_mol", *energy);
    }
    if (energies) print_total_energy(evaluation.energy, digits, result);
    if (request_.wants("ED")) print_terms(evaluation.terms, digits, result);
    if (request_.wants("M")) print_moments(input_, frame, evaluator_.force_field(), result);
    if (request_.wants("A")) print_atom_energies(itemized, chosen, result);
    if (request_.wants("V")) {
      print_virial(evaluation.virial, lattice, input_.system.atom_count(), result);
    }
  }

 private:
  const Input& input_;
  const AnalyzeRequest& request_;
  bool intermolecular_, itemizes_;
  Hardware hardware_;
  Evaluator evaluator_;
  /// Single interactions are read on the CPU in double precision, if need be from a second copy.
  std::unique_ptr<Device> host_;
  std::optional<Evaluator> on_host_;
};

void analyze(const Arguments& arguments) {
  const Input input = open_input(arguments, Use::energy);
  const AnalyzeRequest request(arguments);
  const AtomChoice chosen = request.chosen_atoms(input.system.atom_count());
  if (request.wants("M")) input.keywords.check(Use::moments);
  std::optional<EnergyAnalyses> energy_analyses;
  if (request.wants("EALDMV")) energy_analyses.emplace(arguments, input, request);

  if (request.wants("P")) print_parameters(input, chosen);
  if (request.wants("C")) print_connections(input.topology, chosen);
  if (!energy_analyses && !request.wants("G")) return;
  for_each_frame(input, [&](const Configuration& frame, Json& result) {
    if (request.wants("G")) print_system(input, frame.cell, result);
    if (energy_analyses) energy_analyses->print(frame, chosen, result);
  });
}

}  // namespace

Command analyze_command() {
  return {.name = "analyze",
          .summary = "Energy terms, moments, virial and parameters, for every frame",
          .answers =
              "[LETTERS [ATOMS]]\n"
              "E: total energy and its terms (the default)\n"
              "M: charge, dipole, quadrupole and inertia\n"
              "V: virial and pressure\n"
              "G: mass, cell and models\n"
              "P: parameters as assigned\n"
              "C: bonded neighbours\n"
              "A: energy of each atom\n"
              "D: every interaction; L: the large ones\n"
              "ATOMS: those that P, C and A show; -5 9 means 5 to 9",
          .example =
              "engine analyze system.arc params.key E,M\n"
              "engine analyze system.dcd system.xyz params.key A -1 12",
          .options = {},
          .run = analyze};
}

}  // namespace polmd::cli
