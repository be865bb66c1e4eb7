#include "io/limits.hpp"

#include <fmt/format.h>

#include <string>

#include "io/line_reader.hpp"
#include "io/xyz_reader.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"

namespace polmd {
namespace {

std::string star_of(int bonds) {
  std::string text = fmt::format("{}\n1 X 0 0 0 1\n", bonds + 1);
  for (int atom = 2; atom <= bonds + 1; ++atom) text += fmt::format("{0} H {0} 0 0 1 1\n", atom);
  return text;
}

Frame first_frame_of(std::string text) {
  return FrameReader(Source{"x.xyz", std::move(text)}).next().value();
}

}  // namespace

TEST_CASE("lines are the same wherever a block ends", "[io][limits]") {
  const std::string end = GENERATE("\n", "\r\n", "\r");
  const std::size_t length = GENERATE(range(16380, 16386));
  LineReader lines(Source{"x", std::string(length, 'a') + end + end + "b" + end + "c"});
  CHECK(lines.next().value().size() == length);
  CHECK(lines.next().value().empty());
  CHECK(lines.next() == "b");
  CHECK(lines.next() == "c");
  CHECK_FALSE(lines.next());
  CHECK(lines.count() == 4);
}

TEST_CASE("a line past the limit is refused in every text file", "[io][limits]") {
  const std::string name = GENERATE("system.xyz", "params.key", "system.prm");
  const test::TemporaryFolder folder;
  folder.copy_in("examples/water-dimer");
  folder.write(name, "\n#" + std::string(limits::line_length, 'x'));
  CHECK_THAT(run_engine(folder, "analyze system.xyz params.key E").errors,
             StartsWith(name + ":2: error: a line may have at most 1000000 bytes"));
}

TEST_CASE("too many atoms are refused at their count, and too many bonds", "[io][limits]") {
  CHECK_THROWS_WITH(first_frame_of("16000001\n"),
                    StartsWith("x.xyz:1: error: the number of atoms must be from 1 to 16000000"));
  CHECK(first_frame_of(star_of(16)).bonds[0].size() == 16);
  CHECK_THROWS_WITH(first_frame_of(star_of(17)),
                    StartsWith("x.xyz:2: error: an atom may have at most 16 bonds"));
}

TEST_CASE("a cell too large for the usual grid needs a grid of the user's", "[io][limits]") {
  const test::TemporaryFolder folder;
  folder.copy_in("examples/water-dimer");
  const std::string key = "parameters amoeba-water-2003\newald\na-axis 721\nb-axis 20\nc-axis 20\n";
  folder.write("params.key", key);
  CHECK_THAT(run_engine(folder, "analyze system.xyz params.key E").errors,
             ContainsSubstring("a cell of 721 Å needs more than the 864 points"));
  folder.write("params.key", key + "pme-grid 864 16 16\n");
  CHECK(run_engine(folder, "analyze system.xyz params.key E").status == 0);
}

}  // namespace polmd
