#include "model/input.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include <fmt/format.h>

#include "model/molecules.hpp"
#include "physics/units.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/mutation.hpp"

namespace polmd {
namespace {

std::string multipole(std::string_view head) {
  return fmt::format("multipole {}\n0.1 0.2 0.3\n1\n2 3\n4 5 -4\n", head);
}

/// A chain of seven atoms in the polarization groups 1-2-3-4, 5-6 and 7, and an ion.
const std::string chain =
    "8 chain\n"
    "1 A 0.0 0 0 1 2\n2 B 1.2 0.8 0 2 3\n3 B 2.4 0 0 2 4\n4 B 3.6 0.8 0 2 5\n"
    "5 C 4.8 0 0 3 6\n6 C 6.0 0.8 0 3 7\n7 A 7.2 0 0 1\n8 I 0.0 4 3 4\n";

const std::string force_field =
    "valenceterm none\nvdwtype buffered-14-7\nmpole-14-scale 0.4\nmpole-15-scale 1.25\n"
    "atom 1 1 A \"End, #1\" 1 1.0 1\natom 2 2 B \"5'\" 6 12.0 2\natom 3 2 C \"C\" 6 12.0 2\n"
    "atom 4 I \"Ion\" 11 23.0 0\n"
    "vdw 1 1.0 0.01 0.9\nvdw 2 2.0 0.09 0.5\nvdw 4 0 0.2\n"
    "polarize 1 0.5 0.39 2\npolarize 2 2.0 0.39 1 2\npolarize 3 2.0 0.39 3\npolarize 4 0.125 "
    "0.2\n" +
    multipole("1 0.1") + multipole("2 0.2") + multipole("3 0.3") + multipole("4 1");

Input load_chain(std::string key) {
  return load_text(chain, std::move(key), force_field);
}

VanDerWaals::Pair pair_of(const VanDerWaals& term, int i, int k) {
  return term.pairs.at(term.sites.at(i).kind * term.kind_count + term.sites.at(k).kind);
}

double damping_of(const Electrostatics& term, int i, int k) {
  return term.pairs.at(term.kinds.at(i) * term.kind_count + term.kinds.at(k)).thole;
}

template <class Scales>
Scales scales_of(const ScaledPairs<Scales>& pairs, int i, int k) {
  const auto begin = pairs.partners.begin() + pairs.first.at(i);
  const auto end = pairs.partners.begin() + pairs.first.at(i + 1);
  CHECK(std::adjacent_find(begin, end, std::greater_equal()) == end);
  const auto found = std::find(begin, end, k);
  return pairs.scales.at(found != end ? pairs.kinds.at(found - pairs.partners.begin()) : 0);
}

}  // namespace

TEST_CASE("atoms get their types, masses and molecules", "[input]") {
  const Input input = load_chain("atom -7 1 D \"Deuterium\" 1 2.0 1\n");
  CHECK(input.title == "chain");
  CHECK(input.system.masses == std::vector<double>{1, 12, 12, 12, 12, 12, 2, 23});
  CHECK(input.topology.atom(0).description == "End, #1");
  CHECK(input.topology.describe(6) == "atom 7 (D, type 1, class 1)");
  CHECK(input.topology.atom(7).atom_class == 4);
  CHECK(input.topology.molecules.first == std::vector{0, 7, 8});
  CHECK(input.messages.warnings.empty());
}

TEST_CASE("van der Waals parameters combine by every rule", "[input]") {
  const auto [key, minimum, depth] = GENERATE(table<std::string, double, double>({
      {"", 3, 0.03},
      {"radiusrule geometric\nepsilonrule arithmetic", 2 * std::numbers::sqrt2, 0.05},
      {"radiusrule cubic-mean\nepsilonrule hhg", 3.6, 0.0225},
      {"radiussize diameter\nepsilonrule harmonic", 1.5, 0.018},
      {"radiustype sigma\nepsilonrule w-h", 3 * std::pow(2, 1.0 / 6), 0.48 / 65},
      {"radiussize diameter\nvdwpair 1 2 9 9\nvdwpr 2 1 2.5 -0.7", 2.5, 0.7},
  }));
  CAPTURE(key);
  const VanDerWaals term = load_chain(key).system.van_der_waals.value();
  CHECK(term.kind_count == 3);
  CHECK(pair_of(term, 0, 4) == pair_of(term, 1, 6));
  CHECK_THAT(pair_of(term, 0, 4).minimum, WithinRel(minimum, 1e-14));
  CHECK_THAT(pair_of(term, 0, 4).depth, WithinRel(depth, 1e-14));
  CHECK(pair_of(term, 7, 0).depth == 0);
}

TEST_CASE("van der Waals sites, scales and ranges follow the keywords", "[input]") {
  const VanDerWaals gas = load_chain("vdw-14-scale 2\nvdw-correction").system.van_der_waals.value();
  CHECK((gas.sites[6].parent == 5 && gas.sites[6].reduction == 0.9));
  CHECK((gas.sites[1].parent == 1 && gas.sites[1].reduction == 1));
  CHECK(scales_of(gas.scaled, 2, 0) == 0);
  CHECK(scales_of(gas.scaled, 0, 3) == 0.5);
  CHECK(gas.scaled.first[1] == 3);
  CHECK((std::isinf(gas.cutoff) && std::isinf(gas.taper_start) && !gas.correction));

  const auto [key, cutoff, taper_start] = GENERATE(table<std::string, double, double>({
      {"", 9, 8.1},
      {"vdw-cutoff 12\ncutoff 10", 10, 9},
      {"cutoff 10\nvdw-cutoff 12\nvdw-taper 0.5", 12, 6},
      {"vdw-taper 0.5\ntaper 7", 9, 7},
      {"truncate", 9, 9},
  }));
  const VanDerWaals term = load_chain("a-axis 30\n" + key).system.van_der_waals.value();
  CHECK(term.cutoff == cutoff);
  CHECK_THAT(term.taper_start, WithinRel(taper_start, 1e-15));
}

TEST_CASE("electrostatic scales follow bonds and polarization groups", "[input]") {
  using Scales = Electrostatics::Scales;
  const auto scaled = [](std::string key) {
    return load_chain(std::move(key)).system.electrostatics.value().scaled;
  };
  const auto pairs = scaled("direct-13-scale 0.25\nmutual-12-scale 0.75");
  CHECK(scales_of(pairs, 0, 1) == Scales{0, 0, 0, 1});
  CHECK(scales_of(pairs, 0, 3) == Scales{0.4, 0, 0.5, 1});
  CHECK(scales_of(pairs, 1, 4) == Scales{0.4, 1, 1, 0.75});
  CHECK(scales_of(pairs, 0, 4) == Scales{0.8, 1, 1, 0.75});
  CHECK(scales_of(pairs, 0, 5) == Scales{1, 1, 1, 0.75});
  CHECK(scales_of(pairs, 0, 6) == Scales{1, 0.25, 1, 1});
  CHECK(std::ranges::count(pairs.kinds, 0) == 0);
  for (int i = 0; i < 8; ++i) {
    for (int k = 0; k < i; ++k) CHECK(scales_of(pairs, i, k) == scales_of(pairs, k, i));
  }
  CHECK(scales_of(scaled("d-equals-p"), 0, 3) == Scales{0.4, 0.5, 0.5, 1});
  CHECK(scales_of(scaled("polarizeterm none"), 0, 3) == Scales{0.4, 1, 1, 1});
}

TEST_CASE("Thole damping takes the smaller constant, unless a pair has its own", "[input]") {
  const auto polarization = [](std::string key) {
    return load_chain(std::move(key)).system.electrostatics.value();
  };
  const Electrostatics plain = polarization("");
  CHECK(plain.kind_count == 3);
  CHECK(damping_of(plain, 0, 4) == 0.39);
  CHECK(damping_of(plain, 7, 1) == 0.4);
  const Electrostatics paired = polarization("polpair 4 3 0.05");
  CHECK(damping_of(paired, 4, 7) == 0.1);
  CHECK(damping_of(paired, 1, 7) == 0.4);
  CHECK(damping_of(polarization("polarize 4 0.125"), 1, 7) == 0.78);
  CHECK(damping_of(polarization("polarize 4 0 0.39"), 1, 7) == 0);
}

TEST_CASE("an atom keeps its exchange polarization if others of its type have none", "[input]") {
  const Electrostatics term =
      load_chain("d-equals-p\nexchpol 1 2 3 4 1\npolarizable 7").system.electrostatics.value();
  const auto& pair = term.pairs.at(term.kinds.at(6) * term.kind_count + term.kinds.at(0));
  CHECK(pair.exchange.springs == std::array{2 * 3 * 3 / 0.5, 0.0});
}

TEST_CASE("multipoles get the first frame that fits", "[input]") {
  using enum FrameKind;
  const auto [key, atom, kind, z, x, y] =
      GENERATE(table<std::string, int, FrameKind, int, int, int>({
          {multipole("2 3 4 0.5"), 3, none, -1, -1, -1},
          {multipole("2 3 0.5"), 3, z_only, 4, -1, -1},
          {multipole("2 3 0.5") + multipole("2 3 3 0.5"), 3, z_then_x, 4, 5, -1},
          {multipole("2 3 3 0.5") + multipole("2 2 -3 0.5"), 3, bisector, 2, 4, -1},
          {multipole("2 -2 -2 0.5") + multipole("2 2 2 0.5"), 2, bisector, 1, 3, -1},
          {multipole("-8 1 -2 -7 0.5"), 7, z_bisector, 0, 1, 6},
          {multipole("-8 1 0.5") + multipole("-8 -3 -2 -7 0.5"), 7, three_fold, 2, 1, 6},
      }));
  CAPTURE(key);
  const Electrostatics term = load_chain(key).system.electrostatics.value();
  const LocalFrame frame = term.frames[atom];
  CHECK(std::tie(frame.kind, frame.z, frame.x, frame.y) == std::tie(kind, z, x, y));
  const Multipole<double>& site = term.multipoles[atom];
  CHECK(site.charge == (kind == none ? 0.2 : 0.5));
  CHECK_THAT(site.dipole.y, WithinRel(0.2 * units::bohr, 1e-15));
  CHECK_THAT(site.quadrupole.yy, WithinRel(units::bohr * units::bohr, 1e-15));
  CHECK_THAT(site.quadrupole.yz, WithinRel(units::bohr * units::bohr * 5 / 3, 1e-15));
}

TEST_CASE("Ewald sums have Tinker's defaults", "[input]") {
  const auto sums = [](const std::string& key) {
    const Electrostatics term = load_chain("ewald\n" + key).system.electrostatics.value();
    return std::pair(term.ewald.value(), term.polarization.value().ewald.value());
  };
  const auto [usual, same] = sums("a-axis 62.23\nb-axis 10\nc-axis 25");
  CHECK_THAT(usual.coefficient, WithinAbs(0.54459051633620, 1e-13));
  CHECK(usual.grid == std::array{80, 16, 30});
  CHECK(usual == same);
  const auto [set, unchanged] = sums("a-axis 30\newald-alpha 0.4\npme-order 6\npme-grid 21 41");
  CHECK(set == EwaldSum{0.4, 6, {24, 48, 24}});
  CHECK(unchanged == EwaldSum{usual.coefficient, 5, set.grid});
  const auto [plain, sharper] = sums("a-axis 30\nc-axis 5");
  CHECK(plain.grid == std::array{64, 64, 64});
  CHECK_THAT(sharper.coefficient, WithinRel((1 + usual.coefficient) / 2, 1e-15));
}

TEST_CASE("Ewald without a box repeats only the electrostatics", "[input]") {
  const Input input = load_chain("ewald");
  const double extent = norm(Vec3d{7.2, 4, 3});
  CHECK_THAT(input.configuration.cell.lengths.z, WithinRel(2 * (extent + 7), 1e-15));
  CHECK_FALSE(input.configuration.cell.box());
  CHECK(input.system.electrostatics->ewald->grid == std::array{24, 24, 24});
  CHECK_THAT(input.system.van_der_waals->taper_start, WithinRel(extent + 7, 1e-15));
}

TEST_CASE("input that cannot give the right energy is refused", "[input]") {
  const auto [key, message] = GENERATE(table<std::string, std::string>({
      {"a-axis 7.2", "input.xyz:8: error: atoms 1 and 7 are on the same spot"},
      {"a-axis 30\nalpha 200", "input.key:2: error: the angles"},
      {"a-axis 30\nb-axis 20\noctahedron", "does not have this shape"},
      {"a-axis 30\nvdw-cutoff 9000", "input.key:2: error: vdw-cutoff: a cutoff of 9000"},
      {"a-axis 30\newald\npme-grid 24000", "input.key:3: error: pme-grid"},
      {"a-axis 30\newald\nppme-order 2", "input.key:3: error: ppme-order"},
      {"a-axis 30\ntruncate\nvdw-correction", "needs a taper"},
      {"vdwindex type", "no vdw parameter for atom 5 (C, type 3, class 2)"},
      {"vdwtype buckingham", "lacks buckingham"},
      {"polarization tcg2", "lacks tcg2"},
      {"polarization opt 3", "expected only one choice"},
      {"polarizable", "expected the numbers of atoms"},
      {"vdwpair -1 -8 3.0 0.1", "cannot be given for single atoms"},
      {"polarize 4 0.1 0.39 0.7", "need equal direct and polar scales"},
      {"polarize 1 0.5 0.39", "input.key:1: error: polarize: atom 1 (A, type 1, class 1) is in"},
      {"charge 4 1.0", "no charge parameter for atom 1 (A, type 1, class 1)"},
      {"dispersion 4 1.0 3.0", "no dispersion parameter for atom 1 (A, type 1, class 1)"},
      {"forcefield MM3-2000", "input.key:1: error: forcefield: this engine lacks MM3-2000"},
      {"forcefield MMFF94", "lacks MMFF94"},
      {"solvate gb", "lacks implicit solvent"},
      {multipole("-8 1 9 0.5"), "atom 9 does not exist"},
      {multipole("-8 1 8 0.5"), "must all differ"},
  }));
  CHECK_THROWS_WITH(load_chain(key), ContainsSubstring(message));
}

TEST_CASE("what the engine lacks is no obstacle if these atoms would not use it", "[input]") {
  CHECK_NOTHROW(
      load_chain(GENERATE("charge 9 1.0", "dispersion 9 1 3", "vdwtype buckingham\nvdwterm none",
                          "rattle\nsave-force", "polarization tcg2\npolarizeterm none")));
}

TEST_CASE("every atom needs a record of each term in use", "[input]") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {"atom 4", "input.xyz:9: error: atom type 4 is not defined"},
      {"vdw 4", "no vdw parameter for atom 8 (I, type 4, class 4)"},
      {"polarize 4", "no polarize parameter for atom 8"},
      {"multipole 4", "no multipole parameter for atom 8"},
  }));
  std::string lacking = force_field;
  lacking.insert(lacking.find(line) + line.size(), "0");
  CHECK_THROWS_WITH(load_text(chain, "", lacking), ContainsSubstring(message));
}

TEST_CASE("records that cannot act without others are not dropped", "[input]") {
  const auto load_ion = [](const std::string& records) {
    return load_text("1\n1 I 0 0 0 1\n", records, "atom 1 I \"Ion\" 11 23.0 0\n");
  };
  CHECK_THROWS_WITH(load_ion("charge 1 1.0\npolarize 1 0.1"),
                    ContainsSubstring("no multipole parameter"));
  CHECK_THROWS_WITH(load_ion("vdwpair 1 1 3.0 0.1"), ContainsSubstring("no vdw parameter"));
}

TEST_CASE("cells have the lattices that their keywords name", "[input]") {
  const auto lattice = [](std::string key) {
    return load_chain(std::move(key)).configuration.cell.lattice();
  };
  CHECK(lattice("a-axis 20\na-axis 50\nc-axis 30").vectors.y == Vec3d{0, 30, 0});
  CHECK(lattice("a-axis 20\na-axis 50\nc-axis 30").volume == 18000);
  CHECK(lattice("a-axis 20\noctahedron").vectors.z == Vec3d{10, 10, 10});
  CHECK_THAT(lattice("a-axis 20\ndodecahedron").volume, WithinRel(8000 / std::sqrt(2), 1e-15));
  const auto [a, b, c] =
      lattice("a-axis 20\nb-axis 30\nc-axis 40\nalpha 70\nbeta 80\ngamma 110").vectors;
  CHECK_THAT(norm(c), WithinRel(40, 1e-15));
  CHECK_THAT(dot(b, c), WithinRel(1200 * std::cos(70 / units::degrees), 1e-14));
  CHECK_THAT(dot(a, c), WithinRel(800 * std::cos(80 / units::degrees), 1e-14));
  CHECK_THAT(dot(a, b), WithinRel(600 * std::cos(110 / units::degrees), 1e-14));
}

TEST_CASE("molecules are made whole and wrapped as a whole", "[input]") {
  const Input input = load_chain(GENERATE("a-axis 20\ngamma 70\nbeta 100", "a-axis 20\noctahedron",
                                          "a-axis 20\ndodecahedron"));
  const auto& [original, cell] = input.configuration;
  std::mt19937 random(4);
  const auto cells = [&] { return static_cast<double>(random() % 7) - 3; };
  std::vector<Vec3d> positions = original;
  for (Vec3d& r : positions) r += Vec3d{cells(), cells(), cells()} * cell.lattice().vectors;

  CHECK(make_molecules_whole(positions, input.topology, cell));
  wrap_molecules(positions, input.topology, cell);
  for (int atom = 0; atom < 8; ++atom) CHECK(norm(positions[atom] - original[atom]) < 1e-12);
}

TEST_CASE("a chain that meets its own image is a polymer", "[input]") {
  std::string ring = chain;
  ring.insert(ring.find("\n8 I"), " 1");
  CHECK(load_text(ring, "a-axis 8.4", force_field).system.bonds_wrap);
  CHECK_FALSE(load_text(ring, "a-axis 30", force_field).system.bonds_wrap);
  CHECK_FALSE(load_chain("a-axis 8.4").system.bonds_wrap);
}

TEST_CASE("later frames must hold the same atoms", "[input]") {
  const auto cell_of = [](const Input& input, std::string text) {
    TrajectoryReader reader(Source{"x.arc", chain + std::move(text)});
    reader.next();
    return input.configuration_of(*reader.next(), reader).cell;
  };
  const auto edited = [](std::string_view old_text, std::string_view new_text) {
    return std::string(chain).replace(chain.find(old_text), old_text.size(), new_text);
  };
  const Input input = load_chain("a-axis 30");
  CHECK(cell_of(input, chain).lengths.y == 30);
  CHECK(cell_of(input, edited("chain", "\n31")).lengths.y == 31);
  CHECK_THROWS_WITH(cell_of(input, edited("4 3 4", "4 3 1")), StartsWith("x.arc:18:"));
  CHECK_THROWS_WITH(cell_of(input, "1\n1 A 0 0 0 1"), ContainsSubstring("has 1 atoms"));
  CHECK_THROWS_WITH(cell_of(load_chain(""), edited("chain", "\n31")),
                    ContainsSubstring("has none"));
}

TEST_CASE("key and parameter files are found as Tinker finds them", "[input]") {
  const test::TemporaryFolder folder;
  folder.write("my run/a.b.xyz", "");
  folder.write("my run/a.b.xyz_2", chain);
  folder.write("my run/f f.prm", force_field);
  folder.write("my run/tinker.key", "parameters 'f f'\nparameters \"./f f.prm\"\nnoversion\n");
  const InputFiles files{folder / "my run/a.b"};
  const Input first = load(files);
  CHECK(first.files.parameters == std::vector{folder / "my run/f f.prm"});
  CHECK(first.new_file(".xyz") == folder / "my run/a.b.xyz");

  folder.write("my run/a.b.key", "\nparameters lost\n");
  CHECK_THROWS_WITH(load(files), ContainsSubstring("a.b.key:2: error: parameters: cannot find"));
  folder.write("my run/a.b.key", "parameters 'f f' 'f f'\n");
  CHECK_THROWS_WITH(load(files), ContainsSubstring("expected only one file"));
  folder.write("my run/a.b.key_2", "");
  folder.write("my run/a.b.prm", force_field);
  CHECK(load(files).new_file(".xyz") == folder / "my run/a.b.xyz_3");
  folder.write("my run/a.b.key_2", "parameters NONE\n");
  CHECK_THROWS_WITH(load(files), ContainsSubstring("no force field was read"));
}

TEST_CASE("damaged input is loaded or refused, and nothing else", "[input]") {
  const std::string water = test::contents(test::project_file("params/amoeba-water-2003.prm"));
  const std::string dimer = test::contents(test::project_file("examples/water-dimer/system.xyz"));
  const std::string key =
      "a-axis 16\nbeta 95\newald\npme-grid 20 24\ncutoff 7\nvdwpair 1 2 3.0 0.1\npolpair 1 2 0.3\n"
      "atom -1 1 O \"\" 8 18.0 2\ntortors 1 1 1 1 1 1 1\n0 0 0\n" +
      multipole("-1 2 3 0.5");
  REQUIRE_NOTHROW(load_text(dimer, key, water));
  std::mt19937 random(5);
  int refused = 0;
  const int trials = 900;
  for (int trial = 0; trial < trials; ++trial) {
    std::array texts{dimer, key, water};
    texts.at(trial % 3) = test::mutated(texts.at(trial % 3), random);
    try {
      const Input input = load_text(texts[0], texts[1], texts[2]);
      CHECK(input.system.atom_count() == 6);
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(refused > trials / 10);
  CHECK(refused < trials);
}

}  // namespace polmd
