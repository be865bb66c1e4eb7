// Exchange and free energies on four diatomic molecules, far apart, whose averages are integrals
// over the length of one bond.
#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "cli/json_output.hpp"
#include "dynamics/distributions.hpp"
#include "physics/units.hpp"
#include "replicas/sets.hpp"

namespace polmd {
namespace {

constexpr int diatomics = 4;

/// A weak bond, and the soft core of the buffered 14-7 energy between its atoms.
double diatomic_energy(double r, double lambda) {
  const double alpha = 0.7 * (1 - lambda) * (1 - lambda);
  const double x = r / 3.2;
  return 2 * (r - 2.5) * (r - 2.5) + std::pow(lambda, 5) * 0.2 * std::pow(1.07, 7) /
                                         (alpha + std::pow(x + 0.07, 7)) *
                                         (1.12 / (alpha + std::pow(x, 7) + 0.12) - 2);
}

double boltzmann_integral(double lambda, double kelvins,
                          const std::function<double(double)>& value) {
  double sum = 0;
  for (int point = 1; point < 4000; ++point) {
    const double r = 0.002 * point;
    sum +=
        value(r) * r * r * std::exp(-diatomic_energy(r, lambda) / (units::gas_constant * kelvins));
  }
  return sum;
}

double partition_function(double lambda, double kelvins) {
  return boltzmann_integral(lambda, kelvins, [](double /*r*/) { return 1.0; });
}

/// Of all molecules in one state, over the distribution of another.
double mean_energy(double lambda, double sampled_lambda, double kelvins) {
  return diatomics *
         boltzmann_integral(sampled_lambda, kelvins,
                            [&](double r) { return diatomic_energy(r, lambda); }) /
         partition_function(sampled_lambda, kelvins);
}

test::JsonOutput run_diatomics(const test::TemporaryFolder& folder, const std::string& arguments) {
  std::string atoms = fmt::format("{}\n", 2 * diatomics);
  for (int atom = 0; atom < 2 * diatomics; ++atom) {
    atoms += fmt::format("{} X {} {} 0 1 {}\n", atom + 1, 3 * (atom % 2), 200 * (atom / 2),
                         (atom ^ 1) + 1);
  }
  folder.write("system.xyz", atoms);
  folder.write("system.key",
               "atom 1 1 X \"X\" 6 10 1\nbond 1 1 2 2.5\nvdwtype buffered-14-7\nvdw 1 1.6 0.2\n"
               "vdw-12-scale 1\nligand -1 8\nvdw-annihilate\nintegrator baoab\nfriction 15\n"
               "time-step 5\nrandomseed 3\nnocoord\nnodyn\n");
  const test::Outcome outcome = test::run_engine(folder, arguments + " --json");
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
  return test::JsonOutput(outcome.output);
}

TEST_CASE("Exchange keeps the distribution of each temperature", "[replicas][slow]") {
  const test::TemporaryFolder folder;
  const test::JsonOutput result =
      run_diatomics(folder,
                    "dynamic system.xyz --temperatures 150,300,600 --until 63 --save-interval 0.3 "
                    "--exchange-interval 0.02");
  for (int replica = 0; const double kelvins : {150, 300, 600}) {
    const std::string table =
        folder.read(fmt::format("system.replicas/{:02}/system.thermo.csv", replica));
    const double thermal_energy = units::gas_constant * kelvins;
    test::check_mean(test::column_of(table, 3), mean_energy(1, 1, kelvins), 0.15 * thermal_energy);
    test::check_mean(test::column_of(table, 5), kelvins, 0.03 * kelvins);
    if (replica < 2) {
      CHECK_THAT(result.number(fmt::format("/replicas/{}/acceptance", replica)),
                 WithinAbs(0.6, 0.2));
    }
    ++replica;
  }
}

TEST_CASE("Windows keep their distributions and give the exact free energy, exchanged or not",
          "[replicas][slow]") {
  const std::string exchange = GENERATE("", "--exchange-interval 0.03");
  const std::vector lambdas{0.0, 0.7, 0.85, 1.0};
  const test::TemporaryFolder folder;
  folder.write("lambdas", "0 0\n0 0.7\n0 0.85\n0 1\n");
  const test::JsonOutput result =
      run_diatomics(folder,
                    "free-energy system.xyz --schedule lambdas --temperature 300 --equilibration 1 "
                    "--time 60 --sample-interval 0.05 --save-interval 20 " +
                        exchange);
  const double thermal_energy = units::gas_constant * 300;
  for (int state = 0; state < 4; ++state) {
    const std::string table =
        folder.read(fmt::format("system.free-energy/gas/{:02}/energies.csv", state));
    for (const int other : {0, state}) {
      test::check_mean(test::column_of(table, 1 + other),
                       mean_energy(lambdas[other], lambdas[state], 300) / thermal_energy, 0.15);
    }
  }
  const double exact = -diatomics * thermal_energy *
                       std::log(partition_function(1, 300) / partition_function(0, 300));
  for (const std::string method : {"/legs/0/mbar_kcal_mol/", "/legs/0/bar_kcal_mol/"}) {
    const double error = result.number(method + "uncertainty");
    CHECK(error < 0.03 * exact);
    CHECK_THAT(result.number(method + "value"), WithinAbs(exact, 3.5 * error));
  }
  if (!exchange.empty()) CHECK(result.number("/legs/0/states/2/acceptance") > 0.2);
}

}  // namespace
}  // namespace polmd
