#include <bit>
#include <cmath>
#include <random>

#include "io/dyn_file.hpp"
#include "io/input_error.hpp"
#include "io/xyz_reader.hpp"
#include "io/xyz_writer.hpp"
#include "support/catch.hpp"
#include "support/mutation.hpp"

namespace polmd {
namespace {

const std::string water =
    "     3  one water\n"
    "    30.000000   30.000000   30.000000   90.000000   90.000000   90.000000\n"
    "     1  O      0.500000-1000.250000    0.000000     1     2     3\n"
    "     2  H      1.457200-1000.250000    0.000000     2     1\n"
    "     3  H      0.260012 -999.323373    0.000000     2     1\n";

std::string joined(const Pieces& pieces) {
  std::string text;
  for (const std::string& piece : pieces) text += piece;
  return text;
}

std::vector<Frame> frames_of(std::string text) {
  FrameReader reader(Source{"x.xyz", std::move(text)});
  std::vector<Frame> frames;
  while (auto frame = reader.next()) frames.push_back(*frame);
  return frames;
}

std::string format(const Frame& frame, int digits) {
  const std::vector<std::string_view> symbols(frame.types.size(), "Na+1");
  return joined(FrameFormatter(frame.title, symbols, frame.types, frame.bonds, digits)
                    .format(frame.positions, frame.box));
}

Frame random_frame(std::mt19937& random) {
  const int count = 1 + static_cast<int>(random() % 20);
  const double extent = std::pow(10, random() % 7);
  std::uniform_real_distribution<double> coordinate(-extent, extent);
  Frame frame;
  frame.title = random() % 2 == 0 ? "" : "300 K at 1.0 atm";
  if (random() % 2 == 0) frame.box = Box{{extent, 2, 12345.5}, {80, 95.5, 100}};
  std::vector<std::pair<int, int>> bonds;
  for (int atom = 0; atom < count; ++atom) {
    frame.positions.push_back({coordinate(random), coordinate(random), coordinate(random)});
    frame.types.push_back(static_cast<int>(random() % 200000));
    if (const int other = static_cast<int>(random() % count); other != atom) {
      bonds.insert(bonds.end(), {{atom, other}, {other, atom}});
    }
  }
  frame.bonds = IndexRows::from_pairs(count, bonds);
  return frame;
}

}  // namespace

TEST_CASE("coordinates give the same frame however they were saved", "[io]") {
  const std::string text = GENERATE_REF(values<std::string>({
      water,
      "\xEF\xBB\xBF\r\n3\tone water\r\n30\r\n\r\n1\tO\t.5\t-1000.25\t0\t1\t3\t2\r\n# note\r\n"
      "2 H 1.4572 -1.00025D+03 0 2\r\n3 H 0.260012 -999.323373 0 2 0 0",
      "3 one water\r3e1 0 0\r10,O,0.5,-1000.25,0,1\n30, H, 1.4572, -1000.25, 0, 2, 10 ! x\n"
      "20 H 0.260012 -999.323373 0 2 10 10 HOH 1\n\x1A",
  }));
  const Frame frame = frames_of(text).at(0);
  CHECK(frame.title == "one water");
  CHECK(frame.box == Box{{30, 30, 30}, {90, 90, 90}});
  CHECK(frame.positions ==
        std::vector<Vec3d>{{0.5, -1000.25, 0}, {1.4572, -1000.25, 0}, {0.260012, -999.323373, 0}});
  CHECK(frame.types == std::vector{1, 2, 2});
  CHECK(frame.bonds == IndexRows{{0, 2, 3, 4}, {1, 2, 0, 0}});
}

TEST_CASE("columns that touch are told apart", "[io]") {
  const Frame frame = frames_of("1\n     1  Na+-1234.50000012345.25000023456.125000     7\n").at(0);
  CHECK(frame.positions.at(0) == Vec3d{-1234.5, 12345.25, 23456.125});
}

TEST_CASE("a title of numbers is no atom", "[io]") {
  CHECK(frames_of("1 t 0 0 0 1\n1 O 0 0 0 1\n1 t 0 0 0 2\n1 O 0 0 1 1\n").at(1).title ==
        "t 0 0 0 2");
}

TEST_CASE("mistakes in coordinates are refused with their line", "[io]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {" \n", "x.xyz is empty"},
      {"three\n", "x.xyz:1: error: expected the number of atoms"},
      {"0\n", "x.xyz:1: error: the number of atoms must be from 1"},
      {"\n16000000\n1 O 0 0 0 1\n", "x.xyz:2: error: the file ends after 1 of 16000000"},
      {"1\n1 O 0 0 0 1 2\n2 H 1 0 0 2 1\n", "x.xyz:3: error: more atoms follow the 1 that line 1"},
      {"1\n1 O 0 0 0 1\nEND\n", "x.xyz:3: error: expected the end of the file"},
      {"1\n1 O 0 NaN 0 1\n", "x.xyz:2: error: expected a coordinate"},
      {"1\n1 O 0,5 0,5 0,5 1\n", "write decimals with a point"},
      {"1\n1 O 0 0 -1000001 1\n", "x.xyz:2: error: this coordinate is too large"},
      {"1\n1 O 0 1e30 0 1\n", "x.xyz:2: error: this coordinate is too large"},
      {"1\n1 O 0.0 0.0 0.0\n", "x.xyz:2: error: expected an atom type"},
      {"1\n9\n1 0.0 0.0 0.0 1 2 3\n", "x.xyz:3: error: expected the name"},
      {"1\n-9 9 9\n1 O 0 0 0 1\n", "x.xyz:2: error: the lengths of a box"},
      {"1\n9 9 9 30 40 80\n1 O 0 0 0 1\n", "x.xyz:2: error: the angles of the box"},
      {"2\n9\n1 O 0 0 0 1\n\n2 O 1 0 0 1 31\n", "x.xyz:5: error: bond to atom 31"},
      {"1\n1 O 0 0 0 1 1\n", "x.xyz:2: error: atom 1 is bonded to itself"},
      {"2\n1 O 0 0 0 1\n1 O 1 0 0 1\n", "x.xyz:3: error: two atoms have the number 1"},
      {water + "\n" + water + "3\n1 O 0 0 x 1\n", "x.xyz:13: error: expected a coordinate"},
  }));
  CHECK_THROWS_WITH(frames_of(text), ContainsSubstring(message));
}

TEST_CASE("frames are written in Tinker's columns", "[io]") {
  Frame frame = frames_of(water).at(0);
  CHECK_THAT(format(frame, 4),
             EndsWith("     3  Na+     0.260012  -999.323373     0.000000     2     1\n"));
  frame.positions = {{0.5, -1, 0}, {1, 2, 3}, {9999.5, -999.5, 0}};
  CHECK(format(frame, 4) ==
        "     3  one water\n"
        "    30.000000   30.000000   30.000000   90.000000   90.000000   90.000000\n"
        "     1  Na+    0.500000   -1.000000    0.000000     1     2     3\n"
        "     2  Na+    1.000000    2.000000    3.000000     2     1\n"
        "     3  Na+ 9999.500000 -999.500000    0.000000     2     1\n");
  CHECK_THAT(format(frame, 8), ContainsSubstring("Na+    0.50000000   -1.00000000"));
}

TEST_CASE("an archive of random frames is read back", "[io]") {
  std::mt19937 random(1);
  std::vector<Frame> written;
  std::string archive;
  for (int i = 0; i < 100; ++i) archive += format(written.emplace_back(random_frame(random)), 8);

  const std::vector<Frame> read = frames_of(archive);
  REQUIRE(read.size() == written.size());
  for (std::size_t i = 0; i < read.size(); ++i) {
    CHECK(read[i].title == written[i].title);
    CHECK(read[i].box == written[i].box);
    CHECK(read[i].bonds == written[i].bonds);
    REQUIRE(read[i].types == written[i].types);
    for (std::size_t atom = 0; atom < read[i].types.size(); ++atom) {
      CHECK(norm(read[i].positions[atom] - written[i].positions[atom]) < 1e-8);
    }
  }
}

TEST_CASE("a restart file gives back every double exactly", "[io]") {
  std::mt19937_64 random(2);
  const auto any_double = [&] {
    const auto value = std::bit_cast<double>(random());
    return std::isfinite(value) ? value : 0.0;
  };
  Restart restart;
  restart.title = "title";
  restart.box = Box{{40, 40, 0.1 + 0.2}, {90, 90, 90}};
  for (auto* block : {&restart.positions, &restart.velocities, &restart.accelerations,
                      &restart.alternate_accelerations}) {
    block->push_back({0, -1e-3, 5e-324});
    while (block->size() < 200) block->push_back({any_double(), any_double(), any_double()});
  }
  const Source source{"x.dyn", joined(format_restart(restart))};
  CHECK_THAT(source.text, StartsWith(" Number of Atoms and Title :\n   200  title\n"
                                     " Periodic Box Dimensions :\n   0.40000000000000000D+02 "));
  const Restart read = parse_restart(source, 200);
  CHECK(read.title == restart.title);
  CHECK(read.box == restart.box);
  CHECK(read.positions == restart.positions);
  CHECK(read.velocities == restart.velocities);
  CHECK(read.accelerations == restart.accelerations);
  CHECK(read.alternate_accelerations == restart.alternate_accelerations);

  CHECK_THROWS_WITH(parse_restart(source, 13),
                    ContainsSubstring("x.dyn:2: error: the restart file has 200 atoms, but the "
                                      "system has 13"));
  CHECK_THROWS_WITH(parse_restart({"x.dyn", source.text.substr(0, source.text.find(" Alt"))}, 200),
                    ContainsSubstring("x.dyn:608: error: the restart file is cut short"));
}

TEST_CASE("long files keep their order, though several threads make them", "[io]") {
  constexpr int count = 10000;
  std::string xyz = std::to_string(count) + "\n";
  for (int atom = 1; atom <= count; ++atom) {
    xyz += std::to_string(atom) + " O " + std::to_string(atom) + " 0 0 1\n";
  }
  const Frame frame = frames_of(xyz).at(0);
  const std::vector<Vec3d>& vectors = frame.positions;
  CHECK(frames_of(format(frame, 4)).at(0).positions == vectors);
  const std::string restart = joined(format_restart({"", {}, vectors, vectors, vectors, vectors}));
  CHECK(parse_restart({"x.dyn", restart}, count).velocities == vectors);
}

TEST_CASE("damaged coordinate and restart files are read or refused, and nothing else", "[io]") {
  const std::vector<Vec3d> vectors{{1, -2, 3}, {0.1, 0, 1e-9}};
  const std::string restart = joined(format_restart({"", {}, vectors, vectors, vectors, vectors}));
  std::mt19937 random(3);
  int refused = 0;
  const int trials = 3000;
  for (int trial = 0; trial < trials; ++trial) {
    try {
      if (trial % 3 == 0) {
        const Restart read = parse_restart({"x.dyn", test::mutated(restart, random)}, 2);
        CHECK(read.velocities.size() == 2);
        continue;
      }
      for (const Frame& frame : frames_of(test::mutated(water + water, random))) {
        CHECK(frames_of(format(frame, 4)).at(0).bonds == frame.bonds);
      }
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(refused > trials / 4);
  CHECK(refused < trials);
}

}  // namespace polmd
