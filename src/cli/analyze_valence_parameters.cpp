// analyze P for the bonded terms: the constants of their formulas, in the units of their records.
#include <fmt/format.h>

#include <cmath>

#include "cli/parameter_table.hpp"
#include "physics/units.hpp"

namespace polmd::cli {
namespace {

using units::degrees;

struct Harmonic {
  double amplitude, phase;  ///< kcal/mol, degrees
};

/// The terms V (1 + cos(nφ − δ)) of a series. Turning δ by 180° and the sign of V changes only the
/// constant, so the phases are the usual ones, near 0° for odd n and 180° for even, if that fits.
template <int Folds>
std::array<Harmonic, Folds> harmonics_of(const FourierSeries<Folds>& series, double unit) {
  std::array<Harmonic, Folds> harmonics{};
  for (unsigned turned = 0; turned < 1U << Folds; ++turned) {
    double constant = 0;
    for (int n = 0; n < Folds; ++n) {
      const bool near_zero = (n % 2 == 0) == ((turned >> n & 1U) == 0);
      const double sign = (series.cosines[n] >= 0) == near_zero ? 1 : -1;
      const double amplitude = sign * std::hypot(series.cosines[n], series.sines[n]);
      const double phase = degrees * std::atan2(sign * series.sines[n], sign * series.cosines[n]);
      harmonics[n] = {amplitude / unit, phase < -179.999 ? 180 : phase + 0.0};
      constant += amplitude;
    }
    if (std::abs(constant - series.constant) < 1e-9) break;
  }
  return harmonics;
}

/// Prints the row of one interaction.
struct ValenceRow {
  const Keywords& keywords;
  const Topology& topology;
  ParameterTables& tables;
  std::span<const int> atoms;

  void bond(double k, double rest, std::string_view form = {}) const {
    tables.begin("Bond Stretching", {"KS", "Bond"});
    tables.add(atoms, {k / keywords.real("bondunit"), rest}, form);
  }

  /// The constant is per square radian.
  void angle(double k, double rest, std::string_view form = {}) const {
    tables.begin("Angle Bending", {"KB", "Angle"});
    tables.add(atoms.first(3), {k / per_square_radian("angleunit"), degrees * rest}, form);
  }

  double per_square_radian(std::string_view unit) const {
    return keywords.real(unit) * degrees * degrees;
  }

  void operator()(const Bond& formula) const { bond(formula.well.constants[0], formula.well.rest); }

  void operator()(const MorseBond& formula) const {
    bond(formula.depth * MorseBond::steepness * MorseBond::steepness, formula.rest, "Morse");
  }

  template <int atom_count, class Opening>
  void operator()(const PolynomialBend<atom_count, Opening>& formula) const {
    angle(formula.well.constants[0], formula.well.rest, atom_count > 3 ? "In-Plane" : "");
  }

  void operator()(const FourierBend& formula) const {
    angle(formula.amplitude * formula.folds * formula.folds / 2, formula.phase,
          fmt::format("{:.1f}  Fourier", formula.folds));
  }

  void operator()(const StretchBend& formula) const {
    const double unit = keywords.real("strbndunit") * degrees;
    tables.begin("Stretch-Bend", {"KSB 1", "KSB 2", "Angle", "Bond 1", "Bond 2"});
    tables.add(atoms, {formula.k_left / unit, formula.k_right / unit, degrees * formula.theta0,
                       formula.left0, formula.right0});
  }

  void operator()(const UreyBradley& formula) const {
    tables.begin("Urey-Bradley", {"KUB", "Distance"});
    tables.add(angle_between(atoms, topology),
               {formula.well.constants[0] / keywords.real("ureyunit"), formula.well.rest});
  }

  template <int corner>
  void operator()(const OutOfPlaneBend<corner>& formula) const {
    tables.begin("Out-of-Plane Bend", {"KOPB"});
    tables.add(atoms, {formula.well.constants[0] / per_square_radian("opbendunit")});
  }

  void operator()(const ImproperDihedral& formula) const {
    tables.begin("Improper Dihedral", {"KID", "Dihedral"});
    tables.add(atoms, {formula.k / per_square_radian("impropunit"), degrees * formula.rest});
  }

  template <int Folds>
  void operator()(const PeriodicTorsion<Folds>& formula) const {
    constexpr bool proper = std::is_same_v<PeriodicTorsion<Folds>, Torsion>;
    tables.begin(proper ? "Torsional Angle" : "Improper Torsion",
                 {"Amplitude, Phase and Periodicity"});
    std::vector<double> values;
    const double unit = keywords.real(proper ? "torsionunit" : "imptorunit");
    for (int folds = 1; const auto [amplitude, phase] : harmonics_of(formula.series, unit)) {
      if (amplitude != 0) values.insert(values.end(), {amplitude, phase, 1.0 * folds});
      ++folds;
    }
    if (!tables.admit(atoms, values)) return;
    std::string terms;
    for (std::size_t i = 0; i < values.size(); i += 3) {
      terms += fmt::format("{} {:3.0f}/{}", fixed(values[i], 8, 3), std::rint(values[i + 1]) + 0.0,
                           static_cast<int>(values[i + 2]));
    }
    fmt::print("{:6}    {:5}{}{}\n", tables.row_number(), fmt::join(atom_numbers(atoms), " "),
               terms.empty() ? "" : "    ", terms);
  }

  void operator()(const PiTorsion& formula) const {
    tables.begin("Pi-Orbital Torsion", {"Amplitude"});
    tables.add(atoms.subspan(2, 2), {formula.k / keywords.real("pitorsunit")});
  }

  /// For each bond or angle, the amplitudes of the three folds.
  void couplings(std::string_view title, std::span<const TorsionCoupling> parts,
                 double unit) const {
    tables.begin(title, {"Amplitudes (1-3 Fold) of Each Part"});
    std::vector<double> values;
    for (const TorsionCoupling& part : parts) {
      for (const Harmonic& term : harmonics_of(part.series, unit)) {
        values.push_back(term.amplitude + 0.0);
      }
    }
    tables.add(atoms, values);
  }

  void operator()(const StretchTorsion& formula) const {
    couplings("Stretch-Torsion", formula.couplings, keywords.real("strtorunit"));
  }

  void operator()(const AngleTorsion& formula) const {
    couplings("Angle-Torsion", formula.couplings, keywords.real("angtorunit") * degrees);
  }

  void operator()(const TorsionTorsion& formula) const {
    tables.begin("Torsion-Torsion", {"Spline Grid"});
    tables.add(std::array{atoms[0], atoms[1], atoms[2], atoms[4], atoms[5]}, {},
               fmt::format("{:5} {:5}", formula.map.x_axis.count, formula.map.y_axis.count));
  }
};

}  // namespace

void print_valence_parameters(const Input& input, ParameterTables& tables) {
  for (std::size_t term = 0; term < term_labels.size(); ++term) {
    input.system.valence.for_each([&](const auto& list) {
      if (list.term != static_cast<Term>(term)) return;
      for (const auto& interaction : list.interactions) {
        ValenceRow{input.keywords, input.topology, tables,
                   interaction.atoms}(list.formulas[interaction.formula]);
      }
    });
  }
}

}  // namespace polmd::cli
