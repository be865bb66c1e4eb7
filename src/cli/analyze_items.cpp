// analyze D, L and A: the energy by interaction and by atom.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/analyses.hpp"
#include "cli/result.hpp"
#include "tasks/itemizer.hpp"

namespace polmd::cli {
namespace {

/// Tinker's words for a term.
struct ItemStyle {
  Term term;
  std::string_view symbol;  ///< heads its column of atoms' energies
  std::string_view title;
  std::string_view tag;  ///< starts each row
  std::string_view columns;
  double large;  ///< in kcal/mol, either way
};

constexpr std::string_view ideal_and_actual = "Ideal    Actual";

constexpr auto item_styles = std::to_array<ItemStyle>({
    {Term::bond, "EB", "Bond Stretching", "Bond", ideal_and_actual, 5},
    {Term::angle, "EA", "Angle Bending", "Angle", ideal_and_actual, 5},
    {Term::stretch_bend, "EBA", "Stretch-Bend", "StrBend", "dSB 1     dSB 2", 5},
    {Term::urey_bradley, "EUB", "Urey-Bradley", "UreyBrad", ideal_and_actual, 5},
    {Term::out_of_plane_bend, "EOPB", "Out-of-Plane Bend", "O-P-Bend", "Angle", 5},
    {Term::improper_dihedral, "EID", "Improper Dihedral", "Improper", "Angle", 5},
    {Term::improper_torsion, "EIT", "Improper Torsion", "Improper", "Angle", 5},
    {Term::torsion, "ET", "Torsional Angle", "Torsion", "Angle", 5},
    {Term::pi_torsion, "EPT", "Pi-System Torsion", "PiTors", "Angle", 5},
    {Term::stretch_torsion, "EBT", "Stretch-Torsion", "StrTors", "Angle", 3},
    {Term::angle_torsion, "EAT", "Angle-Torsion", "AngTors", "Angle", 3},
    {Term::torsion_torsion, "ETT", "Torsion-Torsion", "TorTor", "Angle1    Angle2", 5},
    {Term::van_der_waals, "EV", "van der Waals", "VDW-Hal", "Minimum    Actual", 10},
    {Term::repulsion, "ER", "Pauli Repulsion", "Repuls", "Distance", 20},
    {Term::dispersion, "EDSP", "Dispersion", "Disper", "Distance", 4},
    {Term::charge, "EC", "Charge-Charge", "Charge", "Charges            Distance", 100},
    {Term::multipole, "EM", "Atomic Multipole", "Mpole", "Distance", 100},
    {Term::polarization, "EP", "Dipole Polarization", "Polar", "Distance", 10},
    {Term::charge_transfer, "ECT", "Charge Transfer", "ChgTrn", "Distance", 10},
    {Term::restraint, "EG", "Restraint", "", "Ideal Range         Actual", 10},
});

/// A term that Tinker lacks goes by its label.
ItemStyle style_of(Term term) {
  const auto* const found = std::ranges::find(item_styles, term, &ItemStyle::term);
  const std::string_view word = label(term).substr(0, label(term).find(' '));
  return found != item_styles.end() ? *found
                                    : ItemStyle{term, word, label(term), word, "Distance", 10};
}

/// An item with what Tinker shows besides.
struct ItemRow {
  std::string_view tag;
  std::vector<int> atoms;
  std::vector<double> values;

  ItemRow(const Input& input, const ItemStyle& style, const Item& item)
      : tag(item.variant.empty() ? style.tag : item.variant),
        atoms(item.atoms.begin(), item.atoms.end()),
        values(item.values.begin(), item.values.end()) {
    if (style.term == Term::urey_bradley) atoms = angle_between(item.atoms, input.topology);
    if (const auto& model = input.system.van_der_waals;
        model && style.term == Term::van_der_waals) {
      const VanDerWaals::Pair& well = model->pairs[model->sites[atoms[0]].kind * model->kind_count +
                                                   model->sites[atoms[1]].kind];
      values.insert(values.begin(), item.scaling == 3 ? well.minimum_14 : well.minimum);
      if (model->form == VanDerWaals::Form::lennard_jones) tag = "VDW-LJ";
    }
    if (const auto& model = input.system.charges; model && style.term == Term::charge) {
      values.insert(values.begin(), {model->values[atoms[0]], model->values[atoms[1]]});
    }
  }

  void print(const Topology& topology, const std::string& energy) const {
    std::string line = fmt::format(" {:10}", tag);
    for (const int atom : atoms)
      line += fmt::format(" {:6}-{:3}", atom + 1, topology.atom(atom).symbol);
    std::string numbers;
    for (const double value : values) numbers += fixed(value, 10, 4);
    constexpr std::size_t columns = 66;
    fmt::print("{}{:>{}}{}\n", line, numbers, columns - std::min(line.size(), columns - 1), energy);
  }
};

bool is_in_use(const TermEnergy& term) {
  return term.interactions != 0 || term.energy != 0;
}

/// Whether it shows in the decimals that are printed.
bool shows(double energy, Digits digits) {
  return std::abs(energy) >= std::max(0.5 * std::pow(10.0, -digits.decimals), 1e-7);
}

}  // namespace

void print_interactions(const Itemized& frame, bool only_large, Json& result) {
  Json rows = Json::array();
  for (const TermEnergy& term : frame.terms) {
    if (!is_in_use(term)) continue;
    const ItemStyle style = style_of(term.term);
    bool has_rows = false;
    double rest = term.energy;
    const bool listed = frame.force_field.list_items(term.term, [&](const Item& item) {
      rest -= item.energy;
      if (only_large && std::abs(item.energy) <= style.large) return;
      if (!std::exchange(has_rows, true)) {
        fmt::print("\n Individual {} Interactions :\n\n Type{:14}Atom Names{:>37}{:>{}}\n\n",
                   style.title, "", style.columns, "Energy", 8 + frame.digits.decimals);
      }
      const ItemRow row(frame.input, style, item);
      row.print(frame.input.topology, frame.digits.widening(item.energy, 12));
      if (!wants_json()) return;
      rows.append({{"term", label(term.term)},
                   {"atoms", atom_numbers(row.atoms)},
                   {"values", row.values},
                   {"energy_kcal_mol", item.energy}});
    });
    if (!listed) {
      fmt::print("\n Not listed: {} is no sum of single interactions\n", label(term.term));
    } else if (!only_large && shows(rest, frame.digits)) {
      fmt::print("\n Not in these rows, such as what lies beyond the cutoff :{} Kcal/mole\n",
                 frame.digits.widening(rest, 21));
    }
  }
  result.set("interactions", std::move(rows));
}

void print_atom_energies(const Itemized& frame, const AtomChoice& chosen, Json& result) {
  const int atom_count = frame.input.system.atom_count();
  const int width = 8 + frame.digits.decimals;
  std::vector<std::vector<double>> columns;
  std::string header = "  Atom";
  std::string notes;
  std::vector<double> totals(atom_count);
  Json by_term = Json::object();
  for (const TermEnergy& term : frame.terms) {
    if (!is_in_use(term)) continue;
    std::optional<AtomEnergies> parts = atom_energies(frame.force_field, term);
    if (!parts) {
      notes += fmt::format(" No column and no total: {} cannot be divided\n", label(term.term));
      totals.clear();
      continue;
    }
    const std::string_view symbol = style_of(term.term).symbol;
    header += fmt::format("{:>{}}", symbol, width);
    if (shows(parts->spread, frame.digits)) {
      notes += fmt::format(" {} includes{} Kcal/mole from no pair, divided evenly\n", symbol,
                           frame.digits.within(parts->spread, 2));
    }
    std::ranges::transform(totals, parts->values, totals.begin(), std::plus());
    if (wants_json()) by_term.set(label(term.term), parts->values);
    columns.push_back(std::move(parts->values));
  }
  if (!totals.empty()) {
    header += fmt::format("{:>{}}", "Total", width);
    columns.push_back(std::move(totals));
  }

  fmt::print("\n Potential Energy Breakdown over Atoms :\n\n{}\n\n", header);
  for (int atom = 0; atom < atom_count; ++atom) {
    if (!chosen[atom]) continue;
    std::string line;
    for (const auto& column : columns) line += frame.digits.within(column[atom], width);
    fmt::print("{:6}{}\n", atom + 1, line);
  }
  if (!notes.empty()) fmt::print("\n{}", notes);
  result.set("atom_energies_kcal_mol", std::move(by_term));
}

}  // namespace polmd::cli
