#include <fmt/format.h>

#include <cmath>
#include <random>

#include "cli/json_output.hpp"
#include "cli/printed.hpp"
#include "io/input_error.hpp"
#include "report/chart.hpp"
#include "report/markup.hpp"
#include "report/run_statistics.hpp"

namespace polmd::test {
namespace {

const std::string table_head = "step,time_ps,total_kcal_mol,kinetic_kcal_mol,solver_iterations\n";

ThermoTable table_of(const std::string& text) {
  return parse_thermo_table({"run.thermo.csv", text});
}

}  // namespace

TEST_CASE("A report on a gas shows what it has, and keeps its title as text", "[cli][report]") {
  const Example dimer("water-dimer");
  const std::string atoms = dimer.read("system.xyz");
  dimer.write("system.xyz", "6 </title><script>a&b</script>" + atoms.substr(atoms.find('\n')));
  CHECK_THAT(dimer.refusal("report system.xyz"), ContainsSubstring("no system.thermo.csv"));
  const JsonOutput run(dimer.run("dynamic system.xyz params.key 40 0.5 0.001 2 298 --json"));

  const JsonOutput result(dimer.run("report system.xyz --from 0.0195 --json"));
  CHECK(result.number("/frame_count") == 20);
  CHECK_THAT(result.number("/averages/temperature_k/value"),
             WithinAbs(run.number("/frames/19/temperature_k"), 1e-4));

  dimer.run("report system.xyz params.key");
  const std::string page = dimer.read("system.report.html");
  CHECK_THAT(page, ContainsSubstring("<h1>&#60;/title&#62;&#60;script&#62;a&#38;b"));
  for (const char* shown : {"Temperature", "Dipole solver", "Drift", "<polyline"}) {
    CHECK_THAT(page, ContainsSubstring(shown));
  }
  for (const char* absent : {"<script", "http:", "https:", "nan", "Density", "still going"}) {
    CHECK_THAT(page, !ContainsSubstring(absent));
  }
  for (const char* name : {".", "system", "system.arc", "system.thermo.csv", "system.final.xyz"}) {
    dimer.run(fmt::format("report {} -o other.html", name));
    CHECK(dimer.read("other.html") == page);
  }
  CHECK_THAT(dimer.refusal("report system.xyz -o system.arc"), ContainsSubstring(".html"));
  CHECK_THAT(dimer.refusal("report system.xyz --from 5"), ContainsSubstring("at 0.02 ps"));
}

TEST_CASE("A run can be reported while it goes, and after a kill", "[cli][report]") {
  const Example dimer("water-dimer");
  RunningEngine run(dimer, "dynamic system.xyz params.key 100000000 0.5 0.005");
  // No more frames than two saves hold can be on their way to the disk.
  for (int frame = 0; frame < 203; ++frame) REQUIRE(run.await("Frame Number"));
  for (const bool killed : {false, true}) {
    if (killed) run.end_with(9);
    dimer.run("report system.xyz");
    CHECK_THAT(dimer.read("system.report.html"), ContainsSubstring("still going"));
  }
}

TEST_CASE("A report on replicas is never that of the single run beside them", "[cli][report]") {
  const Example dimer("water-dimer");
  const std::string dynamic = "dynamic system.xyz params.key 4 0.5 0.001 2 298";
  dimer.run(dynamic);
  dimer.run(dynamic + " --replicas 2");
  CHECK_THAT(dimer.refusal("report system.replicas"), ContainsSubstring("system.replicas/00"));
  CHECK_FALSE(dimer.has("system.report.html"));
  dimer.run("report system.replicas/01");
  CHECK(dimer.has("system.replicas/01/system.report.html"));
}

TEST_CASE("A report on a free-energy job has its result and its doubts", "[cli][report]") {
  const Example dimer("water-dimer", "ligand -1 3\nrandomseed 1\n");
  dimer.write("states", "0 0\n0 0.8\n1 1\n");
  const JsonOutput job(dimer.run(
      "free-energy system.xyz params.key --schedule states --ensemble nvt --equilibration 0.01 "
      "--time 0.05 --sample-interval 0.005 --json"));
  const JsonOutput result(dimer.run("report system.free-energy/ --json"));
  const double total = job.number("/legs/0/mbar_kcal_mol/value");
  CHECK(result.number("/legs/0/mbar_kcal_mol/value") == total);
  CHECK(result.size("/warnings") == job.size("/warnings"));

  const std::string page = dimer.read("system.report.html");
  CHECK_THAT(page, ContainsSubstring(decimal_text(total, 3)) && !ContainsSubstring("still going"));
  CHECK(lines_with("class=\"notice\"", page).size() == job.size("/warnings"));
  for (const char* shown :
       {"only 10 of the 20 samples", "Free energy profile", "Convergence", "Overlap matrix"}) {
    CHECK_THAT(page, ContainsSubstring(shown));
  }
}

TEST_CASE("A table is read as it is left by a kill, an editor or a spreadsheet", "[report]") {
  const std::string whole = table_head + "1,0.1,-5.0,2.0,12.00\n2,0.2,-6.0,3.0,11.50\n";
  for (const std::string torn :
       {"3", "3,0.3,-7", "3,0.3,-7.0,4.0,", "3,0.3,-7.0,4.0,1", "\n,,,,\n"}) {
    CHECK(table_of(whole + torn).total_energy == std::vector{-5.0, -6.0});
  }
  CHECK(table_of(whole.substr(0, whole.size() - 1)).size() == 2);
  const ThermoTable saved =
      table_of("\xEF\xBB\xBF\"total_kcal_mol\",\"time_ps\"\r\n-5,0.1\r\n-6E+00, 0.2\r\n");
  CHECK(saved.total_energy == std::vector{-5.0, -6.0});
  CHECK(std::isnan(saved.pressure.at(1)));

  const ThermoTable twice = table_of(whole + whole);
  CHECK(twice.fresh_starts == std::vector{0.2});
  CHECK_THAT(twice.time.back(), WithinRel(0.4));

  CHECK_THROWS_WITH(table_of(whole + "3,0.3,x,1,1\n"), ContainsSubstring("run.thermo.csv:4"));
  CHECK_THROWS_WITH(table_of(whole + "3,0.3\n4,0.4,1,1,1\n"), ContainsSubstring("5 cells"));
  CHECK_THROWS_AS(table_of("a;b\n1;2\n"), InputError);
}

TEST_CASE("The drift is the slope of the total energy, with its error", "[report]") {
  std::mt19937 random(3);
  std::normal_distribution<double> noise;
  std::string text = table_head;
  constexpr int count = 4000;
  for (int row = 1; row <= count; ++row) {
    text += fmt::format("{0},{0},{1},250,0\n", row, -1000 + 0.002 * row + noise(random));
  }
  const RunStatistics statistics = run_statistics(table_of(text), 0);
  const auto [slope, per_freedom] = statistics.drift.value();
  const double expected_error = 1000 * std::sqrt(12.0 / count) / count;
  CHECK_THAT(slope.error, WithinRel(expected_error, 0.15));
  CHECK_THAT(slope.value, WithinAbs(2, 3 * expected_error));
  CHECK_THAT(per_freedom.value, WithinRel(slope.value / 500));
  CHECK(statistics.averages.size() == 2);
}

TEST_CASE("A long curve is thinned without losing a spike", "[report]") {
  std::vector<double> x(100001);
  std::vector<double> y(x.size(), 1);
  for (std::size_t row = 0; row < x.size(); ++row) x[row] = static_cast<double>(row);
  y.back() = 50;
  const Curve curve = thinned_curve(x, y);
  CHECK(curve.points.size() <= 250);
  CHECK(curve.points.back().high == 50);
  CHECK(curve.points.front().y == 1);
}

TEST_CASE("An estimate is shown to two digits of its error", "[report]") {
  CHECK(estimate_text({-5.2649, 0.1612}) == "−5.26 ± 0.16");
  CHECK(estimate_text({1234.56, 120}) == "1235 ± 120");
  CHECK(estimate_text({-0.001, INFINITY}) == "0.00");
}

}  // namespace polmd::test
