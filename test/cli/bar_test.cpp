#include <fmt/format.h>

#include <cmath>
#include <random>

#include "cli/json_output.hpp"
#include "cli/printed.hpp"
#include "io/bar_file.hpp"
#include "physics/units.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

/// Short runs a and b of an example, in two states of its first molecule.
struct TwoRuns : Example {
  TwoRuns(const std::string& example, const std::string& lines, int mode) : Example(example) {
    const std::string common = read("params.key") + "ligand -1 3\nrandomseed 1\n" + lines;
    write("a.key", common + "ele-lambda 0.5\nvdw-lambda 0.9\n");
    write("b.key", common + "ele-lambda 0.4\n");
    for (const std::string name : {"a", "b"}) {
      write(name + ".xyz", read("system.xyz"));
      write(name + ".log", run(fmt::format("dynamic {} {} 1 0.001 {} 298 --precision double", name,
                                           name == "a" ? 3 : 2, mode)));
    }
  }

  BarFile bar_file(const std::string& name = "a.bar") const {
    return parse_bar({name, read(name)});
  }
};

/// A .bar file of oscillators with U₀ = kT x²/2 and U₁ = kT (x − shift)²/2 width² + 2 kcal/mol.
std::string oscillator_file(int frames, double memory, double shift = 1, double width = 0.8) {
  const double thermal_energy = units::gas_constant * 300;
  std::mt19937 random(5);
  std::normal_distribution<double> normal;
  BarFile file{{{300, "A", {}}, {300, "B", {}}}};
  for (int own = 0; own < 2; ++own) {
    for (double z = normal(random); std::ssize(file.at(own).frames) < frames;) {
      z = memory * z + std::sqrt(1 - memory * memory) * normal(random);
      const double x = own == 0 ? z : shift + width * z;
      file.at(own).frames.push_back({{thermal_energy * x * x / 2,
                                      thermal_energy * std::pow((x - shift) / width, 2) / 2 + 2}});
    }
  }
  const Pieces pieces = format_bar(file);
  return pieces[0] + pieces[1];
}

DEVICE_TEST_CASE("bar 1 gives each frame the energies that analyze does", "[bar][slow]") {
  const auto [example, lines, mode, extension] =
      GENERATE(table<std::string, std::string, int, std::string>({
          {"water-dimer", "", 2, "arc"},
          {"water-dimer", "dcd-archive\n", 2, "dcd"},
          {"water-box", "barostat bussi\n", 4, "arc"},
      }));
  const TwoRuns runs(example, lines, mode);
  CHECK_THAT(
      runs.run(fmt::format("bar 1 a.{0} 298 b.{0} 300.5 N --device {1}", extension, device_name)),
      EndsWith("\n Potential Energy Values Written To :  a.bar\n"));
  const BarFile file = runs.bar_file();
  CHECK(file[1].temperature == 300.5);
  for (int own = 0; own < 2; ++own) {
    const auto& frames = file.at(own).frames;
    for (int state = 0; state < 2; ++state) {
      const std::string label = "Total Potential Energy :";
      const auto expected = lines_with(
          label,
          runs.run(fmt::format("analyze {}.{} -k {}.key E", "ab"[own], extension, "ab"[state])));
      REQUIRE(frames.size() == expected.size());
      for (std::size_t i = 0; i < frames.size(); ++i) {
        CHECK_THAT(frames[i].energies.at(state), WithinAbs(number_after(label, expected[i]), 2e-4));
      }
    }
    REQUIRE(frames.back().volume.has_value() == (mode == 4));
    if (mode == 4) CHECK(frames.back().volume != frames.front().volume);
  }
}

TEST_CASE("A .bar file has Tinker's columns, and widens those that overflow", "[bar]") {
  const Pieces pieces = format_bar({{{298, "Water Box", {{{-1964.79571, -1961.1638}, 6479.5881}}},
                                     {298.15, "", {{{1e15, -2}, {}}}}}});
  CHECK(pieces.at(0) ==
        "       1    298.00  Water Box\n"
        "       1          -1964.7957        -1961.1638         6479.5881\n");
  CHECK(pieces.at(1) ==
        "       1    298.15  \n       1   1000000000000000.0000           -2.0000\n");
}

TEST_CASE("bar 1 takes a new version, and energies from logs if asked", "[bar]") {
  const TwoRuns runs("water-dimer", "", 2);
  runs.run("bar 1 a 298 b");
  runs.write("b.log", " Current Potential  1.5 Kcal/mole\n Current Potential  2.5 Kcal/mole\n");
  const JsonOutput result(runs.run("bar 1 a.arc 298 b.arc 298 y --json"));
  CHECK(result.text("/bar_file") == "a.bar_2");
  CHECK(result.number("/trajectories/1/frames") == 2);
  const BarFile evaluated = runs.bar_file();
  const BarFile logged = runs.bar_file("a.bar_2");
  CHECK_THAT(logged[0].frames[2].energies[0], WithinAbs(evaluated[0].frames[2].energies[0], 1e-3));
  CHECK(logged[1].frames[1].energies == std::array{evaluated[1].frames[1].energies[0], 2.5});

  runs.write("b.log", " Current Potential  1.5 Kcal/mole\n");
  CHECK_THAT(runs.refusal("bar 1 a.arc 298 b.arc 298 Y"), ContainsSubstring("b.log has"));
  CHECK_FALSE(runs.has("a.bar_3"));
}

TEST_CASE("In bar 1, restraints keep the targets that the runs had", "[bar]") {
  const TwoRuns runs("water-dimer", "restrainterm only\nrestrain-position -1 6 1000\n", 2);
  runs.run("bar 1 a.arc 298 b.arc 298 N");
  const double logged = number_after("Current Potential", runs.read("b.log"));
  CHECK(logged > 0.1);
  const BarFile file = runs.bar_file();
  for (const double energy : file[1].frames[0].energies) {
    CHECK_THAT(energy, WithinAbs(logged, 1e-3));
  }

  for (const char* name : {"a.xyz", "b.xyz"}) std::filesystem::remove(runs / name);
  CHECK_THAT(run_engine(runs, "bar 1 a.arc 298 b.arc 298 N").errors, ContainsSubstring("no b.xyz"));
  const BarFrame frame = runs.bar_file("a.bar_2")[1].frames[1];
  CHECK(frame.energies[0] == frame.energies[1]);
}

TEST_CASE("In bar 1, the active atoms are those that the runs had", "[bar]") {
  const TwoRuns runs("water-dimer", "active-sphere 1 2.0\n", 2);
  runs.run("bar 1 a.arc 298 b.arc 298 N");
  CHECK_THAT(runs.bar_file()[1].frames[0].energies[1],
             WithinAbs(number_after("Current Potential", runs.read("b.log")), 1e-3));

  // From this start the sphere holds both oxygens, so all four bonds count, each about 100
  // kcal/mol.
  runs.write("b.key", runs.read("b.key") + "bondterm only\nbond 1 2 100 1.9572\n");
  std::string start = runs.read("b.xyz");
  runs.write("b.xyz", start.replace(start.find("2.900000"), 8, "1.900000"));
  runs.run("bar 1 a.arc 298 b.arc 298 N");
  CHECK(runs.bar_file("a.bar_2")[1].frames[0].energies[1] > 300);
}

TEST_CASE("bar 2 prints the lines that drivers parse", "[bar]") {
  const Example folder("water-dimer");
  // Every frame gains 1.5 kcal/mol, which is then the free energy and the enthalpy.
  folder.write("a.bar",
               "3 298.00 A\r\n1 -2 -0.5\r\n2 -3 -1.5\r\n3 0 9\r\n\r\n"
               "4 298.00\r\n1 0 7\r\n2 -2 -0.5\r\n3 0 7\r\n4 -3 -1.5");
  const std::string output = folder.run("bar 2 a.bar 1 2 0 2 99 2");
  for (const char* label : {"Forward FEP  ", "Backward FEP ", "BAR Iteration", "BAR Bootstrap"}) {
    CHECK(lines_with(label, output) ==
          std::vector{
              fmt::format(" Free Energy via {}             1.5000 +/-   0.0000 Kcal/mol", label)});
  }
  CHECK_THAT(output,
             ContainsSubstring(
                 "\n Enthalpy via Direct Estimate              1.5000 +/-   0.5000 Kcal/mol\n"));
  CHECK_THAT(output,
             ContainsSubstring("\n Enthalpy via BAR Estimate                 1.5000 +/-   0.0000 "
                               "Kcal/mol\n Entropy via BAR Estimate               "));
  CHECK_THAT(output,
             ContainsSubstring("0.000000 Kcal/mol/K\n BAR Estimate of -T*dS                    "));
  CHECK_THAT(output, EndsWith("0.0000 Kcal/mol\n"));
}

TEST_CASE("bar 2 recovers the thermodynamics of oscillators", "[bar][slow]") {
  const double memory = GENERATE(0.0, 0.9);
  const Example folder("water-dimer");
  folder.write("a.bar", oscillator_file(2000, memory));
  const JsonOutput result(folder.run("bar 2 a --json"));
  const double free_energy = 2 - units::gas_constant * 300 * std::log(0.8);
  const auto error_of = [&](const std::string& name) {
    return result.number("/" + name + "_kcal_mol/uncertainty");
  };
  for (const auto& [name, exact] : {std::pair{"free_energy", free_energy},
                                    {"bootstrap", free_energy},
                                    {"forward", free_energy},
                                    {"direct_enthalpy", 2.0},
                                    {"enthalpy", 2.0}}) {
    INFO(name);
    CHECK(error_of(name) < (memory == 0 ? 0.025 : 0.08));
    CHECK_THAT(result.number(fmt::format("/{}_kcal_mol/value", name)),
               WithinAbs(exact, 3 * error_of(name)));
  }
  CHECK_THAT(error_of("bootstrap"), WithinRel(error_of("free_energy"), 0.2));
  CHECK((result.number("/trajectories/0/inefficiency") > 10) == (memory > 0));
}

TEST_CASE("bar 2 says when the overlap is poor", "[bar]") {
  const Example folder("water-dimer");
  const double shift = GENERATE(1, 8, 100);
  folder.write("a.bar", oscillator_file(50, 0, shift));
  const std::string output = folder.run("bar 2 a.bar");
  CHECK(lines_with("The overlap is poor", output).empty() == (shift == 1));
  const std::string line = lines_with("BAR Iteration", output).at(0);
  CHECK((number_after("+/-", line) > 1) == (shift > 1));
}

TEST_CASE("bar refuses what gives no free energy", "[bar]") {
  const Example folder("water-dimer");
  folder.write("box.xyz", contents(project_file("examples/water-box/system.xyz")));
  folder.write("tinker.key", folder.read("params.key"));
  const std::string whole = "2 298\n1 0 1\n2 0 2\n2 298\n1 0 1\n2 0 2\n";
  const auto [arguments, text, problem] =
      GENERATE_COPY(table<std::string, std::string, std::string>({
          {"", "", "needs a stage"},
          {"3", "", "1 or 2"},
          {"1 system.xyz 298", "", "trajectory B"},
          {"1 system.xyz -5 system.xyz", "", "temperature of A"},
          {"1 system.xyz 298 box.xyz 298", "", "the same atoms"},
          {"2 a.bar 3 9 1", whole, "comes after its last"},
          {"2 a.bar", "", "frames of trajectory A"},
          {"2 a.bar", whole.substr(0, whole.size() - 6), "ends after 1 of these 2"},
          {"2 a.bar", whole + "3 0 1\n", "a.bar:7"},
          {"2 a.bar", "1 298\n1 0 ******\n", "expected an energy"},
          {"2 a.bar", "1 298\n1 0 1\n1 310\n1 0 1\n", "one temperature"},
      }));
  folder.write("a.bar", text);
  CHECK_THAT(folder.refusal("bar " + arguments), ContainsSubstring(problem));
}

}  // namespace
}  // namespace polmd::test
