#include <algorithm>
#include <bit>
#include <cmath>
#include <string>
#include <vector>

#include "io/dcd_file.hpp"
#include "io/trajectory_reader.hpp"
#include "model/cell.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace polmd::test {
namespace {

/// Writes DCD files of three atoms in the ways of several programs.
struct DcdWriter {
  bool big_endian = false;
  bool long_lengths = false;
  int version = 24;
  std::vector<double> cell = {};
  bool fourth_axis = false;
  std::vector<int> free_atoms = {};

  template <class Value>
  std::string encoded(const std::vector<Value>& values) const {
    std::string bytes;
    for (const Value value : values) {
      auto part = std::bit_cast<std::array<char, sizeof(Value)>>(value);
      if (big_endian) std::ranges::reverse(part);
      bytes.append(part.begin(), part.end());
    }
    return bytes;
  }

  std::string record(const std::string& bytes) const {
    const std::string length = long_lengths ? encoded<std::uint64_t>({bytes.size()})
                                            : encoded<int>({static_cast<int>(bytes.size())});
    return length + bytes + length;
  }

  std::string header() const {
    std::vector<int> words(20);
    words[8] = free_atoms.empty() ? 0 : 3 - static_cast<int>(free_atoms.size());
    words[10] = cell.empty() && version != 0 ? 0 : 1;  // X-PLOR has half a time step there
    words[11] = fourth_axis ? 1 : 0;
    words[19] = version;
    return record("CORD" + encoded(words)) + record(encoded<int>({2}) + std::string(160, 't')) +
           record(encoded<int>({3})) + (free_atoms.empty() ? "" : record(encoded(free_atoms)));
  }

  std::string frame(const std::vector<Vec3d>& positions) const {
    std::string bytes = cell.empty() ? "" : record(encoded(cell));
    for (int axis = 0; axis < (fourth_axis ? 4 : 3); ++axis) {
      std::vector<float> column(positions.size());
      std::ranges::transform(positions, column.begin(),
                             [&](const Vec3d& r) { return static_cast<float>(r[axis]); });
      bytes += record(encoded(column));
    }
    return bytes;
  }
};

const std::string water_structure = "3 water\n1 O 0 0 0 1 2 3\n2 H 1 0 0 2 1\n3 H 0 1 0 2 1\n";
const std::vector<Vec3d> first_water{{0.5, 1, 2}, {1.5, 1, 2}, {0.5, 2, -2.25}};
const std::vector<Vec3d> second_water{{3, 4, 5}, {4, 4, 5.125}, {3, -5, 5}};

std::vector<Frame> read_trajectory(const std::string& bytes,
                                   const std::string& structure = water_structure) {
  const TemporaryFolder folder;
  folder.write("run.xyz", structure);
  TrajectoryReader reader(folder.write("run.dcd", bytes));
  std::vector<Frame> frames;
  while (const Frame* frame = reader.next()) frames.push_back(*frame);
  return frames;
}

}  // namespace

TEST_CASE("DCD files are read in any byte order, with any kind of record length", "[trajectory]") {
  const DcdWriter writer{.big_endian = GENERATE(false, true),
                         .long_lengths = GENERATE(false, true),
                         .cell = {20, 70, 21, 95, 80, 22},
                         .fourth_axis = GENERATE(false, true)};
  const auto frames =
      read_trajectory(writer.header() + writer.frame(first_water) + writer.frame(second_water));
  REQUIRE(frames.size() == 2);
  CHECK(frames[0].positions == first_water);
  CHECK(frames[1].positions == second_water);
  CHECK(frames[1].box == Box{{20, 21, 22}, {80, 95, 70}});
  CHECK(frames[1].types == std::vector{1, 2, 2});
}

TEST_CASE("The angles of a DCD cell may be cosines", "[trajectory]") {
  const DcdWriter writer{.cell = {20, 0.5, 21, 0, -0.5, 22}};
  const Box box = read_trajectory(writer.header() + writer.frame(first_water)).at(0).box.value();
  CHECK(norm(box.angles - Vec3d{120, 90, 60}) < 1e-12);
  CHECK(box.angles.y == 90);
}

TEST_CASE("CHARMM's symmetric cell is turned, with its atoms, into Tinker's", "[trajectory]") {
  const DcdWriter writer{.version = 36, .cell = {20, 4, 21, -3, 5, 22}};
  const std::vector<Vec3d> vectors{{20, 4, -3}, {4, 21, 5}, {-3, 5, 22}};
  const Frame frame = read_trajectory(writer.header() + writer.frame(vectors)).at(0);
  const Box box = frame.box.value();
  const Lattice lattice = Cell{CellShape::parallelepiped, box.lengths, box.angles}.lattice();
  for (int i = 0; i < 3; ++i) CHECK(norm(frame.positions[i] - lattice.vectors[i]) < 1e-12);
}

TEST_CASE("A DCD frame without a cell keeps the box of the structure", "[trajectory]") {
  const DcdWriter writer =
      GENERATE(DcdWriter{}, DcdWriter{.version = 0}, DcdWriter{.cell = {0, 90, 0, 90, 90, 0}});
  const std::string bytes = writer.header() + writer.frame(first_water);
  CHECK_FALSE(read_trajectory(bytes).at(0).box);
  const std::string boxed = std::string(water_structure).insert(8, "30 30 30 90 90 90\n");
  CHECK(read_trajectory(bytes, boxed).at(0).box == Box{{30, 30, 30}, {90, 90, 90}});
}

TEST_CASE("Fixed atoms stay where the first DCD frame has them", "[trajectory]") {
  const DcdWriter writer{.free_atoms = {3}};
  const auto frames =
      read_trajectory(writer.header() + writer.frame(first_water) + writer.frame({{7, 8, 9}}));
  CHECK(frames.at(1).positions == std::vector<Vec3d>{first_water[0], first_water[1], {7, 8, 9}});
}

TEST_CASE("A DCD file that is cut anywhere but after a frame is refused", "[trajectory]") {
  const DcdWriter writer{.cell = {20, 90, 21, 90, 90, 22}};
  const std::string one = writer.header() + writer.frame(first_water);
  const std::string two = one + writer.frame(second_water);
  for (std::size_t length = 12; length < two.size(); length += 3) {
    if (length == one.size()) continue;
    CHECK_THROWS_WITH(
        read_trajectory(two.substr(0, length)),
        ContainsSubstring(length > one.size() ? "run.dcd: frame 2: the file ends within this frame"
                                              : "run.dcd: "));
  }
  CHECK_THROWS_WITH(read_trajectory(writer.header()), ContainsSubstring("holds no frame"));
}

TEST_CASE("A DCD file must fit its structure and hold numbers", "[trajectory]") {
  const DcdWriter writer;
  const std::string good = writer.header() + writer.frame(first_water);
  CHECK_THROWS_WITH(read_trajectory(good, "1\n1 Ar 0 0 0 1\n"),
                    ContainsSubstring("has 1 atoms") && ContainsSubstring("run.dcd has 3"));
  CHECK_THROWS_WITH(read_trajectory(good + writer.frame({{}, {0, NAN, 0}, {}})),
                    ContainsSubstring("frame 2: a coordinate of atom 2"));
  CHECK_THROWS_WITH(read_trajectory(good + writer.frame({{}, {}})), ContainsSubstring("damaged"));
  const DcdWriter flat{.cell = {20, 90, 21, 10, 10, 22}};
  CHECK_THROWS_WITH(read_trajectory(flat.header() + flat.frame(first_water)),
                    ContainsSubstring("enclose no volume"));
}

TEST_CASE("A DCD header without times has one step for each frame", "[trajectory]") {
  const TemporaryFolder folder;
  const DcdReader reader(folder.write("run.dcd", dcd_header({.title = "", .atom_count = 3}, 0, 0)));
  CHECK(reader.times().steps_per_frame == 1);
  CHECK(reader.times().time_step == 0);
}

TEST_CASE("Cells with angles are not added to a DCD file of matrices", "[trajectory]") {
  const auto check_version = [](int version) {
    const DcdWriter writer{.version = version, .cell = {20, 0, 20, 0, 0, 20}};
    const TemporaryFolder folder;
    check_dcd(folder.write("run.dcd", writer.header() + writer.frame(first_water)),
              {.title = "", .atom_count = 3, .periodic = true});
  };
  CHECK_NOTHROW(check_version(24));
  CHECK_THROWS_AS(check_version(36), InputError);
}

TEST_CASE("A text frame without a box keeps the last one", "[trajectory]") {
  TrajectoryReader reader(Source{"x.arc", "1\n9 9 9\n1 A 0 0 0 1\n1\n1 A 1 0 0 1\n1\n"});
  reader.next();
  CHECK(reader.next()->box == Box{{9, 9, 9}, {90, 90, 90}});
  CHECK(reader.place() == "x.arc:4: frame 2");
  CHECK_THROWS_WITH(reader.next(), ContainsSubstring("x.arc:6: error: the file ends after 0 of 1"));
}

}  // namespace polmd::test
