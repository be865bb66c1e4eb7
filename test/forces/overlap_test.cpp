// HIPPO and AMOEBA+: charge penetration, repulsion, charge transfer, exchange and charge flux.
#include <fmt/format.h>

#include <cmath>

#include "forces/exponential_sums.hpp"
#include "forces/molecules.hpp"
#include "physics/units.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

constexpr const char* flux_records = R"(
bndcflux 11 12 -0.03
bndcflux 2 1 0.08
angcflux 12 11 12 0.11 0.09 -0.04 -0.05
angcflux 9 6 4 0.05 -0.07 0.02 0.03
angcflux 2 1 3 -0.06 0.04 0.01 -0.02
)";

/// A record for each class. Two of the exponents can be anything from nearly equal to far apart.
std::string records_of_classes(const char* name, double strength, const char* rest = "") {
  std::string lines;
  for (int index = 1; index <= 13; ++index) {
    lines += fmt::format("{} {} {} {} {}\n", name, index, strength * (1 + index % 3),
                         3 + 0.02 * power<2>(index * 5 % 13), rest);
  }
  return lines;
}

Specimen as_hippo(Specimen specimen) {
  specimen.parameters += "vdwterm none\nd-equals-p\ninduce-12-scale 0.2\nrep-14-scale 0.4\n" +
                         records_of_classes("chgpen", 2) + records_of_classes("chgtrn", 1.5) +
                         records_of_classes("repulsion", 8, "1.7") + flux_records;
  return specimen;
}

Specimen as_amoeba_plus(Specimen specimen) {
  std::string& text = specimen.parameters;
  for (auto at = text.find(" 0.39 "); at != std::string::npos; at = text.find(" 0.39 ", at + 1)) {
    text.insert(at + 5, " 0.7");
  }
  text += "d-equals-p\npenetration gordon2\nchargetransfer combined\n" +
          records_of_classes("chgpen", 2) + records_of_classes("chgtrn", 3) + flux_records;
  return specimen;
}

constexpr const char* exchange_records = R"(
exchpol 11 8.5 0.9 2.3 0
exchpol 12 7.5 1.0 5.9 1
exchpol 13 1.3 4.0 2.6 1
)";

Specimen two_centres(double r, const std::string& records) {
  const std::string no_moments = "\n0 0 0\n0\n0 0\n0 0 0\n";
  return {.atoms = {{1, {}}, {2, {0.6 * r, 0, 0.8 * r}}},
          .parameters = plain_atom_types(2) + "multipole 1 0.0" + no_moments + "multipole 2 0.0" +
                        no_moments + records};
}

template <class Real>
Ladder<double> ladder_of_sum(DensityPair function, double a, double b, double r) {
  Ladder<Real> sum = Ladder<Real>::zero();
  for (const auto& [rate, w] : exponential_sum(function, a, b, ExponentialTable<Real>::precision)) {
    const auto narrow = [](double value) { return static_cast<Real>(value); };
    add_numerators(narrow(rate * r), narrow(w[0]), narrow(w[1]), narrow(w[2]), narrow(w[3]), sum);
  }
  Ladder<double> numerators{};
  std::ranges::copy(sum.rungs, numerators.rungs);
  return ladder_of_numerators(numerators, 1 / r);
}

}  // namespace

TEST_CASE("Ladders of two densities are accurate at any two exponents", "[forces][overlap]") {
  const auto function = GENERATE(DensityPair::gordon1, DensityPair::gordon2, DensityPair::overlap);
  const double ratio = GENERATE(1.0, 1.0003, 1.01, 1.05, 1.052, 1.12, 1.17, 1.35, 1.38, 2.5);
  const double r = GENERATE(1.5, 2.0, 3.0);
  CAPTURE(function, ratio, r);
  const auto at = [&](double distance) {
    return ladder_of_sum<double>(function, 4, 4 * ratio, distance);
  };
  const Ladder<double> exact = at(r);
  const Ladder<double> narrow = ladder_of_sum<float>(function, 4, 4 * ratio, r);
  const Ladder<double> coulomb = coulomb_ladder(1 / r);
  for (int n = 0; n < Ladder<double>::size; ++n) {
    CAPTURE(n);
    const double bound = function == DensityPair::overlap ? 1e-4 * exact[n] : 1e-5 * coulomb[n];
    CHECK_THAT(narrow[n], WithinAbs(exact[n], bound));
    constexpr double step = 1e-4;
    if (n > 0) {
      CHECK_THAT((at(r - step)[n - 1] - at(r + step)[n - 1]) / (2 * step * r),
                 WithinRel(exact[n], 1e-5));
    }
  }
}

TEST_CASE("The two forms of a ladder meet where one takes over", "[forces][overlap]") {
  const auto function = GENERATE(DensityPair::gordon1, DensityPair::gordon2, DensityPair::overlap);
  const double border = 4 * std::sqrt(1.05 / 0.95);
  CHECK_THAT(ladder_of_sum<double>(function, 4, border - 1e-12, 2)[0],
             WithinRel(ladder_of_sum<double>(function, 4, border + 1e-12, 2)[0], 1e-9));
}

DEVICE_TEST_CASE("Two spherical atoms have the energies of the textbook", "[forces][overlap]") {
  constexpr double r = 1.3;
  SECTION("of two hydrogen atoms, to first order") {
    const double x = r / units::bohr;
    const std::string records = fmt::format("chgpen 1 1 {0}\nchgpen 2 1 {0}\n", 2 / units::bohr);
    const double energy = std::exp(-2 * x) / r * polynomial(x, 1, 5.0 / 8, -3.0 / 4, -1.0 / 6);
    CHECK_THAT(evaluate(device, two_centres(r, records)).energy,
               WithinRel(units::coulomb * energy, 1e-11));
  }
  SECTION("of repulsion") {
    const double y = 2 * r;
    const double overlap = (1 + y + y * y / 3) * std::exp(-y);
    CHECK_THAT(evaluate(device, two_centres(r, "repulsion 1 3 4 2\nrepulsion 2 5 4 7\n")).energy,
               WithinRel(3 * 5 * 2 * 7 * overlap * overlap / r, 1e-11));
  }
  SECTION("of charge transfer") {
    const Specimen pair = two_centres(r, "chgtrn 1 2 3\nchgtrn 2 8 4\n");
    CHECK_THAT(evaluate(device, pair).energy,
               WithinRel(-units::coulomb * (2 * std::exp(-4 * r) + 8 * std::exp(-3 * r)), 1e-11));
    CHECK_THAT(evaluate(device, pair.with("chargetransfer combined")).energy,
               WithinRel(-units::coulomb * 4 * std::exp(-3.5 * r), 1e-11));
  }
  SECTION("of exchange polarization in a field") {
    const Specimen pair =
        two_centres(r, "polarize 1 1.5\npolarize 2 0.0\nexchpol 1 2 3 4 1\nexchpol 2 9 0.5 1 0\n");
    const double stiffness = 1 + 2 * 3 * 0.5 * std::exp(-2 * r * r / 10);
    const double field = 100 / units::megavolts_per_cm;
    CHECK_THAT(
        evaluate(device, pair.with("exchange-polar g\nexternal-field 0 0 100")).energy,
        WithinRel(-units::coulomb / 2 * 1.5 * field * field * (0.36 + 0.64 / stiffness), 1e-9));
  }
}

DEVICE_TEST_CASE("HIPPO and AMOEBA+ have the derivatives of their energy", "[forces][overlap]") {
  const Specimen gas = GENERATE(as_hippo(solvated_amide()), as_amoeba_plus(solvated_amide()));
  const std::string key = GENERATE(
      "multipoleterm only", "polarizeterm only", "polarizeterm only\npolarization opt2",
      "chgtrnterm only\nchgtrn-cutoff 4\nchgtrn-taper 0.5",
      "valenceterm none\nligand -11 13\nele-lambda 0.4\nvdw-lambda 0.7\nexternal-field 20 -10 30");
  CAPTURE(gas.parameters.size(), key);
  check_derivatives(device, gas.with(key));
}

DEVICE_TEST_CASE("HIPPO and AMOEBA+ have the derivatives of an Ewald sum", "[forces][overlap]") {
  const Specimen gas = GENERATE(as_hippo(solvated_amide()), as_amoeba_plus(solvated_amide()));
  check_derivatives(device, gas.with("ewald\ncutoff 5\nrepuls-cutoff 5.5").in(triclinic(11)));
}

DEVICE_TEST_CASE("Tapered repulsion has the derivatives of its energy", "[forces][overlap]") {
  check_derivatives(
      device,
      as_hippo(solvated_amide()).with("repulsionterm only\nrepuls-cutoff 4\nrepuls-taper 0.5"));
}

DEVICE_TEST_CASE("Exchange polarization has the derivatives of its energy", "[forces][overlap]") {
  const Specimen specimen = GENERATE(hydrated_ion(), as_hippo(hydrated_ion()));
  const std::string key = GENERATE("exchange-polar s2u", "exchange-polar s2",
                                   "exchange-polar g\nrepuls-taper 0.4", "polarization direct");
  CAPTURE(key);
  const Specimen plain = specimen.with("polarizeterm only\n" + key);
  const Specimen stiffened = plain.with(exchange_records);
  CHECK(evaluate(device, stiffened).energy > evaluate(device, plain).energy + 0.1);
  check_derivatives(device, stiffened);
}

DEVICE_TEST_CASE("Charge flux in AMOEBA has the derivatives of its energy", "[forces][overlap]") {
  const Specimen plain = solvated_amide().with("ewald\ncutoff 5").in(triclinic(11));
  const Specimen flowing = plain.with(flux_records);
  CHECK(std::abs(evaluate(device, flowing).energy - evaluate(device, plain).energy) > 0.01);
  check_derivatives(device, flowing);
}

DEVICE_TEST_CASE("HIPPO and AMOEBA+ are close to double in mixed precision", "[forces][overlap]") {
  const Specimen gas = GENERATE(as_hippo(solvated_amide()), as_amoeba_plus(solvated_amide()));
  const Specimen specimen = gas.with("ewald\ncutoff 6").with(exchange_records).in(triclinic(11));
  Trial mixed(device, specimen.with("polar-eps 1e-6"), Precision::mixed);
  check_same(mixed.evaluate(), evaluate(device, specimen), 2e-3);
}

DEVICE_TEST_CASE("A HIPPO crystal has the same energy in a doubled cell", "[forces][overlap]") {
  const Specimen cell = as_hippo(hydrated_ion()).with("ewald\ncutoff 6.5").in(triclinic(6.9));
  CHECK_THAT(evaluate(device, cell.with("pme-grid 32").doubled()).energy,
             WithinAbs(8 * evaluate(device, cell.with("pme-grid 16")).energy, 1e-7));
}

DEVICE_TEST_CASE("A decoupled atom may lie on another", "[forces][overlap]") {
  Specimen specimen = GENERATE(hydrated_ion(), as_hippo(hydrated_ion()));
  specimen = specimen.with("ligand 7\nele-lambda 0\nvdw-lambda 0\npolar-eps 1e-6");
  const Evaluation apart = evaluate(device, specimen);
  specimen.atoms.back().position = specimen.atoms.front().position + Vec3d{1e-4, 0, 0};
  check_same(Trial(device, specimen, Precision::mixed).evaluate(), apart, 2e-3);
}

TEST_CASE("Overlap terms refuse what they cannot compute", "[forces][overlap]") {
  const auto [key, message] = GENERATE(table<std::string, std::string>({
      {"chgpen 11 6 4.3\nchgpen 12 1 5.2", "no chgpen parameter for atom 1 (C, type 1, class 1)"},
      {"repulsion 11 23 4.4 3.4", "no repulsion parameter for atom 1"},
      {"chgtrn 11 3 -2", "an exponent cannot be negative"},
      {records_of_classes("chgpen", 2), "need equal direct and polar scales"},
      {exchange_records + std::string("d-equals-p\npolarization opt2"), "mutual or direct"},
  }));
  CHECK_THROWS_WITH(evaluate(*open_cpu({}), solvated_amide().with(key)),
                    ContainsSubstring(message));
}

}  // namespace polmd::test
