#include "io/journal.hpp"

#include <stdexcept>
#include <string>

#include "io/checksum.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace polmd {
namespace {

namespace fs = std::filesystem;
using test::TemporaryFolder;

/// Copies the files as a process leaves them that dies while it writes the drafts.
void interrupt_change(const TemporaryFolder& remains) {
  const TemporaryFolder folder;
  folder.write("log", "one\n");
  folder.write("first", "old");
  folder.write("second", "old");
  const auto copy = [&](const OpenFile& file) {
    file.write("new");
    fs::copy(folder.path(), remains.path());
  };
  Journal(folder / "lock")
      .change({{folder / "log", {"two\n"}, "ONE"}},
              {{folder / "first", copy}, {folder / "second", [](const OpenFile&) {}}});
  CHECK(folder.read("log") + folder.read("first") == "ONE\ntwo\nnew");
  remains.write("second.tmp", "new");
}

TEST_CASE("an undecided change is undone, but what others wrote since stays", "[io]") {
  const auto [found, left] = GENERATE(table<std::string, std::string>({
      {"one\n", "one\n"},
      {"one\ntw", "one\n"},
      {"one\ntwo\n", "one\n"},
      {"one\nsix\n", "one\nsix\n"},
      {"one\ntwo\nthree\n", "one\ntwo\nthree\n"},
      {"o", "o"},
  }));
  const TemporaryFolder folder;
  interrupt_change(folder);
  folder.write("log", found);
  {
    const Journal journal(folder / "lock");
  }
  CHECK(folder.read("log") == left);
  CHECK(folder.read("first") + folder.read("second") == "oldold");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 3);
}

TEST_CASE("a change whose first file is in place is completed", "[io]") {
  const TemporaryFolder folder;
  interrupt_change(folder);
  folder.write("log", "one\ntwo\n");
  fs::rename(folder / "first.tmp", folder / "first");
  const Journal journal(folder / "lock");
  CHECK(folder.read("log") == "ONE\ntwo\n");
  CHECK(folder.read("first") + folder.read("second") == "newnew");
}

TEST_CASE("a change of which one write fails changes nothing", "[io]") {
  const TemporaryFolder folder;
  folder.write("log", "one\n");
  const auto fail = [](const OpenFile&) { throw std::runtime_error("full"); };
  CHECK_THROWS_WITH(
      Journal(folder / "lock").change({{folder / "log", {"two\n"}}}, {{folder / "first", fail}}),
      "full");
  CHECK(folder.read("log") == "one\n");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("a checksum follows every bit and the length, but not the pieces", "[io]") {
  const std::string text = "twenty-seven bytes in a row";
  const auto sum = [](const std::string& bytes) { return Checksum().add(bytes).value(); };
  CHECK(sum(text + '\0') != sum(text));
  for (std::size_t place = 0; place < text.size(); ++place) {
    CHECK(Checksum().add(text.substr(0, place)).add(text.substr(place)).value() == sum(text));
    std::string changed = text;
    changed[place] ^= static_cast<char>(1 << place % 8);
    CHECK(sum(changed) != sum(text));
  }
}

}  // namespace
}  // namespace polmd
