#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "dynamics/job.hpp"
#include "io/dyn_file.hpp"
#include "io/files.hpp"
#include "support/devices.hpp"

namespace polmd {
namespace {

using test::figures;
using test::Job;

template <class T>
T value_at(const std::string& bytes, std::size_t offset) {
  T value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof(T), offset);
  return value;
}

DEVICE_TEST_CASE("Saved vectors agree with what other commands find", "[dynamics]") {
  const Job job("water-dimer",
                "integrator respa\nsave-velocity\nsave-force\nsave-induced\n"
                "heavy-hydrogen\npolar-eps 1e-8\ndigits 10\n");
  job.log_of("4 1 0.002 2 --precision double --device " + device_name);
  const Restart restart = parse_restart(read_source(job / "system.dyn"), 6);
  const std::string gradient =
      run_engine(job, "testgrad system.final.xyz -k params.key y n").output;
  const std::vector<double> first_gradient = figures(gradient, "Anlyt         1 ");
  CHECK(norm(job.frames("system.vel").at(1).positions[5] - restart.velocities[5]) < 1e-9);
  CHECK_THAT(job.frames("system.frc").at(1).positions[0].x, WithinAbs(-first_gradient.at(0), 1e-5));

  // Without polarization, the dipole moment lacks just the induced dipoles.
  const auto moment = [&] {
    const std::string report = run_engine(job, "analyze system.final.xyz -k params.key M").output;
    return figures(report, "Dipole X,Y,Z-Components :").at(0);
  };
  const double polarized = moment();
  job.write("params.key", job.read("params.key") + "polarizeterm none\n");
  const Frame dipoles = job.frames("system.uind").at(1);
  double sum = 0;
  for (const Vec3d& dipole : dipoles.positions) sum += dipole.x;
  CHECK(std::abs(sum) > 0.01);
  CHECK_THAT(sum, WithinAbs(polarized - moment(), 2e-3));
}

Vec3d sum_of(const std::vector<Vec3d>& vectors) {
  Vec3d sum{};
  for (const Vec3d& vector : vectors) sum += vector;
  return sum;
}

DEVICE_TEST_CASE("An ion's field and dipoles are saved as Coulomb's law gives them", "[dynamics]") {
  const Job job("water-dimer");
  job.write("system.xyz", "3\n1 X 0 0 0 1\n2 Y 10 0 0 2\n3 Z 20 0 0 3\n");
  const std::string zeros = "0 0 0\n0\n0 0\n0 0 0\n";
  job.write("params.key",
            "nonbondterm only\nvdwterm none\ndigits 10\npolar-eps 1e-10\n"
            "atom 1 1 X \"X\" 11 1e9 0\natom 2 2 Y \"Y\" 18 1e9 0\natom 3 3 Z \"Z\" 18 1e9 0\n"
            "multipole 1 0 0 1\n" +
                zeros + "multipole 2 0 0 0\n" + zeros + "multipole 3 0 0 0\n" + zeros +
                "polarize 1 0 0.39\npolarize 2 2 0.39\npolarize 3 0 0.39\n"
                "save-udirect\nsave-ucharge\nsave-defield\nsave-tefield\n");
  job.log_of("1 1 0.001 1 --precision double --device " + device_name);
  const auto along = [&](const std::string& extension, int atom) {
    return job.frames("system" + extension).at(0).positions[atom].x;
  };
  CHECK_THAT(along(".uchg", 0), WithinRel(-10 * units::debyes, 1e-8));
  CHECK_THAT(along(".udir", 1), WithinRel(2 * 0.01 * units::debyes, 1e-8));
  CHECK_THAT(along(".def", 1), WithinRel(14.3996455, 1e-8));
  CHECK_THAT(along(".def", 2), WithinRel(14.3996455 / 4, 1e-8));
  CHECK_THAT(along(".tef", 2), WithinRel(1439.96455 * (1.0 / 400 + 2 * 0.02 / 1000), 1e-8));
}

TEST_CASE("The sums in the log are those of the saved vectors, which change no bit", "[dynamics]") {
  const Job job("water-dimer",
                "save-ustatic\nsave-ucharge\nsave-uinduce\nsave-tefield\nsave-velocity\n"
                "save-usystem\nsave-vsystem\n");
  const std::string log = job.log_of("2 1 0.001 2");
  double dipole = 0;
  for (const auto& [name, label] : {std::pair("system.uchg", "System Charge Dipole"),
                                    std::pair("system.ustc", "System Static Dipole"),
                                    std::pair("system.uind", "System Induced Dipole")}) {
    CHECK_THAT(figures(log, label).at(1),
               WithinAbs(sum_of(job.frames(name).at(1).positions).x, 1e-5));
    dipole += figures(log, label).at(1);
  }
  const std::string report = run_engine(job, "analyze system.final.xyz -k params.key M").output;
  CHECK_THAT(dipole, WithinAbs(figures(report, "Dipole X,Y,Z-Components :").at(0), 1e-3));
  const std::vector<Vec3d> velocities = job.frames("system.vel").at(1).positions;
  CHECK_THAT(figures(log, "Z-Velocity\n    1").at(1),
             WithinAbs(velocities[0].x + velocities[3].x, 1e-5));

  const Job plain("water-dimer");
  plain.log_of("2 1 0.001 2");
  CHECK(plain.read("system.dyn") == job.read("system.dyn"));
  CHECK_THAT(Job("argon", "save-defield\n").dynamic("1").errors,
             ContainsSubstring("no polarization"));
}

TEST_CASE("SAVE-CYCLE numbers the frames on from run to run, and spares other files",
          "[dynamics]") {
  const Job archive("water-dimer", "save-velocity\n");
  const Job cycle("water-dimer", "dcd-archive\nsave-cycle\nsave-velocity\n");
  archive.log_of("3 1 0.001 2");
  cycle.write("system.003v", "kept");
  cycle.log_of("2 1 0.001 2");
  CHECK(figures(cycle.log_of("1 1 0.001 2"), "Frame Number") == std::vector<double>{4});
  const auto joined = [&](const std::string& suffix) {
    return cycle.read("system.001" + suffix) + cycle.read("system.002" + suffix) +
           cycle.read("system.004" + suffix);
  };
  CHECK(joined("") == archive.read("system.arc"));
  CHECK(joined("v") == archive.read("system.vel"));
  CHECK(cycle.read("system.003v") == "kept");
  CHECK_FALSE(cycle.has("system.arc"));
}

TEST_CASE("The table of energies and the final structure agree with the log", "[dynamics]") {
  const Job job("argon", "printout 1\nnocoord\n");
  const std::string log = job.log_of("3 2 0.004 2 90");
  std::string table = job.read("system.thermo.csv");
  CHECK_THAT(table, StartsWith("step,time_ps,total_kcal_mol,"));
  const std::vector<double> row = figures(table.substr(table.find('\n')), ",");
  REQUIRE(row.size() == 8);
  CHECK(row[0] == 0.004);
  for (int column = 1; const char* label : {"Total Energy", "Potential Energy", "Kinetic Energy",
                                            "\n Temperature", "\n Pressure", "\n Density"}) {
    CHECK_THAT(row[column++], WithinAbs(figures(log, label).at(1), 0.006));
  }
  const Restart restart = parse_restart(read_source(job / "system.dyn"), 256);
  CHECK(norm(job.frames("system.final.xyz").at(0).positions[9] - restart.positions[9]) < 1e-6);
  CHECK_FALSE(job.has("system.xyz_2"));
}

TEST_CASE("SAVE-ONLY keeps the listed atoms, with the bonds among them", "[dynamics]") {
  const Job job("water-dimer", "save-only -4 5\nsave-only 2 4\n");
  job.log_of("1 1 0.001 2");
  const Frame all = job.frames("system.final.xyz").at(0);
  const Frame some = job.frames().at(0);
  CHECK(some.positions == std::vector{all.positions[1], all.positions[3], all.positions[4]});
  CHECK(some.bonds.entries == std::vector{2, 1});
}

TEST_CASE("A DCD file has the frames of an archive, and a header that counts them", "[dynamics]") {
  const std::string xyz = "2 pair\n20 21 22 80 85 95\n1 Ar 0 0 0 118\n2 Ar 4 1 2 118\n";
  const Job text("argon");
  const Job binary("argon", "dcd-archive\n");
  for (const Job* job : {&text, &binary}) {
    job->write("system.xyz", xyz);
    job->log_of("10 2 0.01 2");
    job->log_of("5 2 0.01 2");
  }
  CHECK_FALSE(binary.has("system.arc"));
  const std::string dcd = binary.read("system.dcd");
  constexpr std::size_t header = 92 + 92 + 12;
  constexpr std::size_t frame = 56 + 3 * 16;
  REQUIRE(dcd.size() == header + 3 * frame);
  CHECK(dcd.substr(4, 4) == "CORD");
  CHECK(value_at<std::array<int, 4>>(dcd, 8) == std::array{3, 5, 5, 15});
  CHECK_THAT(value_at<float>(dcd, 44) * 48.88821, WithinRel(2, 1e-6));
  CHECK(value_at<std::array<double, 6>>(dcd, header + 2 * frame + 4) ==
        std::array<double, 6>{20, 95, 21, 85, 80, 22});
  CHECK_THAT(value_at<float>(dcd, dcd.size() - 8),
             WithinAbs(text.frames().at(2).positions[1].z, 1e-6));
}

TEST_CASE("Frames are never added to those of other atoms", "[dynamics]") {
  const std::string format = GENERATE("", "dcd-archive\n");
  const Job job("water-dimer", format);
  job.log_of("1 1 0.001 1");
  job.write("params.key", job.read("params.key") + "save-only 1\n");
  const auto files = job.files();
  CHECK_THAT(job.dynamic("1 1 0.001 1").errors, ContainsSubstring("move this file away"));
  CHECK(job.files() == files);
}

TEST_CASE("A frame starts on a new line, even if the archive's last has no end", "[dynamics]") {
  const Job job("water-dimer");
  const std::string xyz = job.read("system.xyz");
  job.write("system.arc", xyz.substr(0, xyz.size() - 1));
  job.log_of("1 1 0.001 1");
  CHECK(job.frames().size() == 2);
}

TEST_CASE("Frames are never added after a torn one", "[dynamics]") {
  const std::string name = GENERATE("system.arc", "system.vel");
  const Job job("water-dimer", "save-velocity\n");
  job.log_of("2 1 0.001 1");
  const std::string whole = job.read(name);
  const std::size_t second_frame = whole.size() / 2;
  for (const std::size_t length :
       {whole.size() - 2, whole.size() - 30, whole.rfind('\n', whole.size() - 2) + 1,
        whole.find('\n', second_frame) + 1, second_frame + 6}) {
    CAPTURE(name, length);
    job.write(name, whole.substr(0, length));
    const auto files = job.files();
    CHECK_THAT(job.dynamic("1 1 0.001 1").errors,
               ContainsSubstring(name + " does not end with a whole frame"));
    CHECK(job.files() == files);
  }
  job.write(name, whole + "\r\n# a note\n");
  job.log_of("1 1 0.001 1");
  CHECK(job.frames(name).size() == 3);
}

TEST_CASE("The last line that names a format of trajectories holds", "[dynamics]") {
  const auto [key, binary] = GENERATE(table<std::string, bool>({
      {"dcd-archive\narchive\n", false},
      {"dcd-archive\nnoarchive\n", false},
      {"archive\ndcd-archive\n", true},
  }));
  const Job job("water-dimer", key);
  job.log_of("1 1 0.001 1");
  CHECK(job.has("system.dcd") == binary);
  CHECK(job.has("system.arc") != binary);
}

TEST_CASE("The DCD file of a run can be analyzed", "[dynamics]") {
  const Job job("water-dimer", "dcd-archive\n");
  const double energy = figures(job.log_of("1 1 0.001 1"), "Current Potential").at(0);
  const Outcome analysis = run_engine(job, "analyze system.dcd system.xyz -k params.key E");
  CHECK_THAT(figures(analysis.output, "Total Potential Energy :").at(0), WithinAbs(energy, 1e-3));
}

TEST_CASE("A run from time 0 names the files that hold earlier frames", "[dynamics]") {
  const Job job("water-dimer");
  CHECK_THAT(job.log_of("1 1 0.001 1"), !ContainsSubstring("Appending"));
  CHECK_THAT(job.log_of("1 1 0.001 1"), !ContainsSubstring("Appending"));
  remove(job / "system.dyn");
  remove(job / "system.arc");
  const std::string log = job.log_of("1 1 0.001 1");
  CHECK_THAT(log, ContainsSubstring("system.thermo.csv, after the frames"));
  CHECK_THAT(log, !ContainsSubstring("system.arc, after the frames"));
}

}  // namespace
}  // namespace polmd
