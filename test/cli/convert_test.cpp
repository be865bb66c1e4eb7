#include <fmt/format.h>

#include "cli/json_output.hpp"
#include "cli/printed.hpp"

namespace polmd::test {
namespace {

/// Its numbers are exact in the single precision of DCD.
std::string hydroxide_frame(int number) {
  return fmt::format(
      "     2  Hydroxide\n"
      " {:12.6f}   21.000000   22.000000   80.000000   90.000000  100.000000\n"
      "     1  O  {:12.6f}    0.250000   -3.500000     7     2\n"
      "     2  H      1.000000    2.125000    0.000000     8     1\n",
      20.0 + number, 1.0 * number);
}

/// A folder with run.arc, of five frames, and no force field.
struct Archive : Example {
  Archive() : Example("argon") { write("run.arc", frames({1, 2, 3, 4, 5})); }

  static std::string frames(const std::vector<int>& numbers) {
    std::string text;
    for (const int number : numbers) text += hydroxide_frame(number);
    return text;
  }

  int file_count() const {
    return static_cast<int>(std::ranges::distance(std::filesystem::directory_iterator(path())));
  }
};

}  // namespace

TEST_CASE("convert takes an archive to DCD and back unchanged", "[cli][convert]") {
  const Archive folder;
  folder.run("convert run.arc run.xyz --frame 1");
  CHECK_THAT(folder.run("convert run.arc run.dcd"), ContainsSubstring("5 Frames Written To"));
  const JsonOutput result(folder.run("convert run.dcd back.arc --json"));
  CHECK(result.number("/frames_written") == 5);
  CHECK(folder.read("back.arc") == folder.read("run.arc"));
}

TEST_CASE("convert picks frames", "[cli][convert]") {
  const auto [options, numbers] = GENERATE(table<std::string, std::vector<int>>({
      {"--first 2 --every 2", {2, 4}},
      {"--every 2 --last 4", {1, 3}},
      {"--first 4 --last 99", {4, 5}},
      {"--frame 3", {3}},
      {"--frame last", {5}},
  }));
  const Archive folder;
  folder.write("one.xyz", hydroxide_frame(9));
  folder.run("convert run.arc run.dcd");
  folder.run("convert run.arc text.arc " + options);
  folder.run("convert run.dcd one.xyz binary.arc " + options);
  CHECK(folder.read("text.arc") == Archive::frames(numbers));
  CHECK(folder.read("binary.arc") == Archive::frames(numbers));
}

TEST_CASE("convert keeps titles, decimals and the box in force", "[cli][convert]") {
  const Archive folder;
  folder.write("fine.arc", "1 one\n9 9 9\n1 Ar 0.5 0 0 1\n1 two\n1 Ar 0.1234567891 0 0 1\n");
  folder.run("convert fine.arc out.arc");
  CHECK_THAT(folder.read("out.arc"), ContainsSubstring("one") && ContainsSubstring("two") &&
                                         ContainsSubstring("0.1234567891"));
  folder.run("convert fine.arc out.xyz --frame 2");
  CHECK_THAT(folder.read("out.xyz"), ContainsSubstring(" 9.0000000000"));
}

TEST_CASE("convert writes the columns of PDB", "[cli][convert]") {
  const Archive folder;
  folder.run("convert run.arc run.pdb --frame 2");
  CHECK(folder.read("run.pdb") ==
        "TITLE     Hydroxide\n"
        "CRYST1   22.000   21.000   22.000  80.00  90.00 100.00 P 1           1\n"
        "MODEL        1\n"
        "HETATM    1  O   MOL A   1       2.000   0.250  -3.500  1.00  0.00\n"
        "HETATM    2  H   MOL A   1       1.000   2.125   0.000  1.00  0.00\n"
        "ENDMDL\nCONECT    1    2\nCONECT    2    1\nEND\n");
}

TEST_CASE("A convert that fails changes no file and leaves none", "[cli][convert]") {
  const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
      {"run.arc system.xyz --frame 1", "system.xyz exists"},
      {"run.arc run.arc --overwrite", "is read"},
      {"run.dcd one.xyz one.xyz --frame 1 --overwrite", "is read"},
      {"run.arc system.xyz --overwrite", "takes one frame"},
      {"run.arc new.arc --first 6", "there is no frame 6: the file holds 5"},
      {"run.arc new.arc --first 3 --last 2", "--last must be"},
      {"run.arc new.gro", "must be an .xyz, .arc, .dcd or .pdb"},
      {"run.arc one.xyz new.arc", "no DCD file"},
      {"run.dcd new.arc", "there is no run.xyz"},
      {"torn.arc new.dcd", "the file ends after 1 of 2 atoms"},
      {"torn.dcd one.xyz new.arc", "frame 5: the file ends within this frame"},
      {"far.xyz new.pdb", "does not fit"},
      {"run.arc", "an input and an output"},
  }));
  const Archive folder;
  folder.run("convert run.arc run.dcd");
  folder.write("one.xyz", hydroxide_frame(1));
  folder.write("far.xyz", "1\n1 Ar -1000 0 0 1\n");
  folder.write("torn.arc", Archive::frames({1, 2}) + "2\n1 O 0 0 0 7 2\n");
  const std::string dcd = folder.read("run.dcd");
  folder.write("torn.dcd", dcd.substr(0, dcd.size() - 9));
  const int files = folder.file_count();
  const std::string structure = folder.read("system.xyz");

  CHECK_THAT(folder.refusal("convert " + arguments), ContainsSubstring(cause));
  CHECK(folder.file_count() == files);
  CHECK(folder.read("system.xyz") == structure);
  CHECK(folder.read("run.arc") == Archive::frames({1, 2, 3, 4, 5}));
}

TEST_CASE("convert saves the whole frames of a torn file", "[cli][convert]") {
  const Archive folder;
  const std::string tail = GENERATE("2\n1 O 0 0 0 7 2\n2 H 1.0 2.1", "     ", "2 Hyd");
  folder.write("torn.arc", Archive::frames({1, 2}) + tail);
  folder.run("convert torn.arc run.arc --last 2 --overwrite");
  CHECK(folder.read("run.arc") == Archive::frames({1, 2}));
}

}  // namespace polmd::test
