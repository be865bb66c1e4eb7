// SNAP and ZBL, with made-up coefficients.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "forces/specimen.hpp"
#include "io/snap_files.hpp"
#include "physics/units.hpp"
#include "support/devices.hpp"
#include "support/files.hpp"

namespace polmd::test {
namespace {

constexpr const char* alloy_types =
    "atom 1 1 B \"light\" 4 9.0 0\natom 2 2 A \"heavy\" 14 28.0 0\natom 3 3 A \"isotope\" 14 30.0 "
    "0\n";

/// The files of a model with the elements A, C and B.
class MadeUpModel {
 public:
  MadeUpModel(int top, bool quadratic, const std::string& settings = "") {
    const int count = static_cast<int>(bispectrum_components(top).size());
    std::mt19937 random(3);
    std::vector<double> values(1 + count + (quadratic ? count * (count + 1) / 2 : 0));
    for (int index = 0; double& value : values) {
      value = (index++ <= count ? 1e-2 : 1e-4) / (1 + top) * random_vector(random).x;
    }
    folder_.write("x.snapparam", fmt::format("rcutfac 4.0\ntwojmax {}\nquadraticflag {:d}\n{}\n",
                                             top, quadratic, settings));
    set(values);
  }

  /// The coefficients of A. Those of the others are multiples.
  void set(const std::vector<double>& values) const {
    std::string text = fmt::format("3 {}\n", values.size());
    for (double factor = 1; const char* element : {"A 0.5 0.9", "C 0.7 2", "B 0.42 -0.6"}) {
      text += fmt::format("{}\n", element);
      for (const double value : values) text += fmt::format("{}\n", factor * value);
      factor *= -1.2;
    }
    folder_.write("x.snapcoeff", text);
  }

  Specimen on(std::vector<Specimen::Atom> atoms) const {
    return {std::move(atoms), alloy_types,
            fmt::format("snap-model \"{0}\" \"{0}\"\n", (folder_ / "x").string())};
  }

 private:
  TemporaryFolder folder_;
};

/// A shaken simple cubic lattice of all three types.
std::vector<Specimen::Atom> alloy(int side) {
  std::mt19937 random(4);
  std::vector<Specimen::Atom> atoms;
  for (int index = 0; index < side * side * side; ++index) {
    const Vec3i site{index % side, index / side % side, index / side / side};
    atoms.push_back({1 + index % 5 % 3, 2.3 * convert<double>(site) + 0.3 * random_vector(random)});
  }
  return atoms;
}

}  // namespace

DEVICE_TEST_CASE("SNAP and ZBL have the derivatives of their energies", "[snap]") {
  const auto [top, quadratic, settings] = GENERATE(table<int, bool, std::string>({
      {0, false, ""},
      {3, true, "rmin0 0.5\nrfac0 0.9"},
      {5, false, "switchflag 0"},
      {8, true, "bzeroflag 0"},
      {11, false, ""},
  }));
  CAPTURE(top);
  const MadeUpModel model(top, quadratic, settings);
  // Each atom meets images of itself.
  check_derivatives(device, model.on(alloy(2)).with("zbl 2.2 4.5").in(triclinic(4.1)));
}

DEVICE_TEST_CASE("SNAP depends neither on orientation, order and bonds nor on the choice of cell",
                 "[snap]") {
  const MadeUpModel model(7, GENERATE(false, true));
  const Specimen cluster = model.on(alloy(4)).with("zbl 2.2 3.5");
  Trial trial(device, cluster);
  const Evaluation expected = trial.evaluate();

  const Mat3d rotation{Vec3d{2, -1, 2} / 3.0, Vec3d{2, 2, -1} / 3.0, Vec3d{-1, 2, 2} / 3.0};
  Evaluation turned = expected;
  for (Vec3d& gradient : turned.gradient) gradient = gradient * rotation;
  turned.virial = transform(transpose(rotation), expected.virial);
  trial.deform(rotation);
  check_same(trial.evaluate(), turned, 1e-8);

  std::vector<int> order(cluster.atoms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937(5));
  Evaluation shuffled = expected;
  std::ranges::transform(order, shuffled.gradient.begin(),
                         [&](int atom) { return expected.gradient[atom]; });
  check_same(evaluate(device, cluster.reordered(order)), shuffled, 1e-8);

  Specimen bonded = cluster.with("valenceterm none");
  bonded.atoms[0].bonds = {1};
  bonded.atoms[1].bonds = {0};
  check_same(evaluate(device, bonded), expected, 1e-8);

  const Specimen crystal = model.on(alloy(2)).with("zbl 2.2 4.5").in(triclinic(4.1));
  CHECK_THAT(evaluate(device, crystal.doubled()).energy,
             WithinRel(8 * evaluate(device, crystal).energy, 1e-11));
}

// With one neighbour, u = I + wD has the eigenvalues 1 + w exp(2imθ). In their basis B is the sum
// of the squared Clebsch-Gordan coefficients times three of them, which is a sum of characters.
DEVICE_TEST_CASE("The bispectrum of a dimer has its closed form", "[snap]") {
  constexpr int top = 4;
  constexpr double distance = 2.6;
  const bool shifted = GENERATE(false, true);
  const MadeUpModel model(top, false, fmt::format("bzeroflag {:d}", shifted));
  const double fraction = std::numbers::pi * distance / 4;
  const double w = 0.9 * (1 + std::cos(fraction)) / 2;
  const auto character = [theta = 0.99363 * fraction](int n) {
    return std::sin((n + 1) * theta) / ((n + 1) * std::sin(theta));
  };

  const auto components = bispectrum_components(top);
  REQUIRE(components.size() == 14);
  std::vector<double> coefficients{0.25};
  double expected = 0.25;
  for (const auto& [n1, n2, n] : components) {
    coefficients.push_back(1.0 / coefficients.size());
    const double characters = character(n1) + character(n2) + character(n);
    expected +=
        coefficients.back() * (n + 1) * ((shifted ? 0 : 1) + (w + w * w) * characters + w * w * w);
  }
  model.set(coefficients);
  const Specimen dimer = model.on({{2, {}}, {3, distance / 7 * Vec3d{2, 3, -6}}});
  CHECK_THAT(evaluate(device, dimer).energy, WithinRel(2 * units::electronvolt * expected, 1e-12));
}

DEVICE_TEST_CASE("A quadratic model squares the shifted bispectrum", "[snap]") {
  const std::vector<Specimen::Atom> dimer{{2, {}}, {2, {1, 2, 1}}};
  const MadeUpModel linear(1, false);
  const MadeUpModel quadratic(1, true);
  const auto atom_energy = [&](const MadeUpModel& model, const std::vector<double>& coefficients) {
    model.set(coefficients);
    return evaluate(device, model.on(dimer)).energy / (2 * units::electronvolt);
  };
  const double first = atom_energy(linear, {0, 1, 0});
  const double second = atom_energy(linear, {0, 0, 1});
  CHECK_THAT(atom_energy(quadratic, {1, 2, 3, 4, 5, 6}),
             WithinRel(1 + 2 * first + 3 * second + 2 * first * first + 5 * first * second +
                           3 * second * second,
                       1e-12));
}

TEST_CASE("Each atom has the SNAP energy of its own element and half of each ZBL pair", "[snap]") {
  const MadeUpModel model(0, false);
  model.set({1, 2});
  const auto device = open_cpu({});
  Trial trial(*device, model.on({{2, {9, 0, 0}}, {1, {}}, {2, {1.84, 0, 0}}}).with("zbl 2 3"));
  const double repulsion = part(trial.evaluate(), Term::zbl).energy;
  const auto energies = [&](Term term) {
    return trial.evaluator().force_field().atom_energies(term);
  };
  // The pair is at half its cutoff, where a neighbour has half its weight.
  const std::vector expected{1.0, 1.44 * (1 + 2 * (std::pow(1 + 0.9 / 2, 3) - 1)),
                             1 + 2 * (std::pow(1 - 0.6 / 2, 3) - 1)};
  for (int atom = 0; atom < 3; ++atom) {
    CHECK_THAT(energies(Term::snap).at(atom),
               WithinRel(units::electronvolt * expected[atom], 1e-12));
    CHECK_THAT(energies(Term::zbl).at(atom), WithinAbs(atom == 0 ? 0 : repulsion / 2, 1e-10));
  }
}

DEVICE_TEST_CASE("ZBL is the screened repulsion, and ends smoothly", "[snap]") {
  const auto at = [&](double distance) {
    return evaluate(device, {{{1, {}}, {2, {distance, 0, 0}}}, alloy_types, "zbl 2 3"});
  };
  const auto screened = [](double r) {
    const double x = r * (std::pow(4, 0.23) + std::pow(14, 0.23)) / 0.4685;
    return units::electronvolt * 14.399645 * 4 * 14 / r *
           (0.18175 * std::exp(-3.1998 * x) + 0.50986 * std::exp(-0.94229 * x) +
            0.28022 * std::exp(-0.4029 * x) + 0.02817 * std::exp(-0.20162 * x));
  };
  CHECK_THAT(at(0.5).energy - at(1.9).energy, WithinRel(screened(0.5) - screened(1.9), 1e-12));
  CHECK(part(at(1.9), Term::zbl).interactions == 1);
  CHECK_THAT(at(2.998).energy / at(2.999).energy, WithinAbs(8, 0.02));
  CHECK(at(3.001).energy == 0);
}

DEVICE_TEST_CASE("SNAP repeats its bits, and mixed precision is close to double", "[snap]") {
  const MadeUpModel model(GENERATE(6, 14), false);
  const Specimen crystal = model.on(alloy(4)).with("zbl 2.2 4.5").in(cube(9.2));
  const Evaluation exact = evaluate(device, crystal);
  Trial trial(device, crystal, Precision::mixed);
  const Evaluation first = trial.evaluate();
  CHECK_THAT(first.energy, WithinRel(exact.energy, 1e-5));
  CHECK(distance(first.gradient, exact.gradient) < 2e-3);
  check_same(trial.evaluate(), first, 0);
}

DEVICE_TEST_CASE("SNAP follows its neighbours when they outgrow the list", "[snap]") {
  const MadeUpModel model(4, false);
  Specimen crystal = model.on(alloy(3)).with("zbl 2.2 4.5").in(cube(6.9));
  Trial trial(device, crystal);
  trial.evaluate();
  trial.deform(scaling(0.6));
  for (Specimen::Atom& atom : crystal.atoms) atom.position = 0.6 * atom.position;
  check_same(trial.evaluate(), evaluate(device, crystal.in(cube(0.6 * 6.9))), 1e-7);
}

DEVICE_TEST_CASE("A SNAP force beyond the range of its sum is a fault", "[snap]") {
  const MadeUpModel model(0, false);
  model.set({0, 1e9});
  Trial trial(device, model.on({{2, {}}, {2, {2, 0, 0}}}));
  CHECK_THROWS_WITH(trial.evaluate(), ContainsSubstring("out of range at atom"));
  trial.positions[1].x = 5;
  CHECK(trial.evaluate().gradient == std::vector<Vec3d>(2));
}

}  // namespace polmd::test
