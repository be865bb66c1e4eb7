#include "io/journal.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <future>
#include <system_error>
#include <utility>

#include "io/input_error.hpp"
#include "io/numbers.hpp"
#include "io/sections.hpp"

namespace polmd {
namespace {

namespace fs = std::filesystem;

/// An addition as the journal describes it.
struct Growth {
  fs::path path;
  std::uintmax_t from = 0, to = 0;  ///< the file's length
  std::string start = {};           ///< of the added bytes, by which they are recognized
  std::string header = {};
};

struct Change {
  std::vector<Growth> growths;
  std::vector<fs::path> replaced;
  std::int64_t number = 0;  ///< of the joint change, if it is part of one
};

Growth growth_of(const Addition& addition) {
  constexpr std::size_t recognized = 1024;
  const std::uintmax_t length = length_of(addition.path);
  Growth growth{.path = addition.path, .from = length, .to = length, .header = addition.header};
  for (const std::string& piece : addition.bytes) {
    growth.to += piece.size();
    growth.start.append(piece, 0, recognized - growth.start.size());
  }
  return growth;
}

/// Empty if the description was cut short, since nothing is touched before it is whole.
Change parse_change(std::string_view text, const fs::path& journal) {
  Change change;
  Growth growth;
  for (const auto& [name, bytes] : sound_sections(text)) {
    const auto file = [&, file_name = bytes] {
      return journal.parent_path() / fs::path(file_name).filename();
    };
    if (name == "from") growth.from = parse_integer(bytes).value();
    if (name == "to") growth.to = parse_integer(bytes).value();
    if (name == "start") growth.start = bytes;
    if (name == "header") growth.header = bytes;
    if (name == "append") change.growths.emplace_back(growth).path = file();
    if (name == "replace") change.replaced.push_back(file());
    if (name == "joint") change.number = parse_integer(bytes).value();
    if (name == "end") return change;
  }
  return {};
}

/// Whether all that follows the old end of the file is the addition, or a part of it. Another
/// program may have written there since.
bool is_own(const Growth& growth) {
  const std::uintmax_t length = length_of(growth.path);
  return length > growth.from && length <= growth.to &&
         growth.start.starts_with(read_bytes(growth.path, growth.from, growth.start.size()));
}

fs::path draft_of(const fs::path& path) {
  return fs::weakly_canonical(path).concat(".tmp");
}

void complete(const Change& change) {
  for (const fs::path& path : change.replaced) {
    if (fs::exists(draft_of(path))) put_in_place(draft_of(path), path);
  }
  for (const Growth& growth : change.growths) {
    if (growth.header.empty() || !is_own(growth)) continue;
    OpenFile(growth.path, O_WRONLY).write(growth.header);
  }
}

void undo(const Change& change) {
  for (const Growth& growth : change.growths) {
    if (is_own(growth)) fs::resize_file(growth.path, growth.from);
  }
}

}  // namespace

Addition added_lines(const fs::path& path, Pieces lines) {
  const std::uintmax_t length = length_of(path);
  if (length > 0 && read_bytes(path, length - 1, 1) != "\n") lines.insert(lines.begin(), "\n");
  return {path, std::move(lines)};
}

Journal::Journal(fs::path path, std::int64_t decided) : path_(std::move(path)), decided_(decided) {
  // A process that ends removes the file, perhaps just after this one has opened it.
  while (!file_ || file_->is_removed()) {
    file_ = std::make_unique<OpenFile>(path_, O_WRONLY | O_CREAT | O_APPEND);
    if (!file_->try_lock()) {
      throw InputError(
          fmt::format("another run is writing these files: it holds {}", path_.string()),
          "let it end, or run in another folder");
    }
  }
  settle();
}

Journal::~Journal() {
  std::error_code ignored;
  if (fs::is_empty(path_, ignored)) fs::remove(path_, ignored);
}

void Journal::change(const std::vector<Addition>& additions,
                     const std::vector<Replacement>& replacements, const JointChange& joint) {
  try {
    announce(additions, replacements, joint.number);
    std::vector<std::future<void>> writes;
    writes.reserve(additions.size() + replacements.size());
    for (const Addition& addition : additions) {
      writes.push_back(std::async(std::launch::async, [&] {
        OpenFile(addition.path, O_WRONLY | O_CREAT | O_APPEND).store(addition.bytes);
      }));
    }
    for (const Replacement& replacement : replacements) {
      writes.push_back(std::async(std::launch::async, [&] {
        replacement.write(OpenFile(draft_of(replacement.path), O_WRONLY, replacement.path));
      }));
    }
    for (std::future<void>& write : writes) write.get();
    if (joint.decide) {
      joint.decide();
      decided_ = joint.number;
    }
    const fs::path& first = replacements.at(0).path;
    put_in_place(draft_of(first), first);
  } catch (const std::exception&) {
    settle();
    for (const Replacement& replacement : replacements) fs::remove(draft_of(replacement.path));
    throw;
  }
  settle();
}

void Journal::announce(const std::vector<Addition>& additions,
                       const std::vector<Replacement>& replacements, std::int64_t number) {
  for (const Replacement& replacement : replacements) {
    const OpenFile draft(draft_of(replacement.path), O_WRONLY | O_CREAT | O_TRUNC,
                         replacement.path);
    write_section(*file_, {"replace", replacement.path.filename().string()});
  }
  for (const Addition& addition : additions) {
    const Growth growth = growth_of(addition);
    write_section(*file_, {"from", std::to_string(growth.from)});
    write_section(*file_, {"to", std::to_string(growth.to)});
    write_section(*file_, {"start", growth.start});
    write_section(*file_, {"header", growth.header});
    write_section(*file_, {"append", growth.path.filename().string()});
  }
  if (number > 0) write_section(*file_, {"joint", std::to_string(number)});
  write_section(*file_, {"end", ""});
  file_->sync();
}

/// Can be cut short and done again.
void Journal::settle() {
  const Change change = parse_change(read_source(path_).text, path_);
  if (!change.replaced.empty()) {
    const bool decided_jointly = change.number > 0 && change.number == decided_;
    if (!decided_jointly && fs::exists(draft_of(change.replaced.front()))) {
      undo(change);
    } else {
      complete(change);
    }
    sync_folder_of(path_);
  }
  fs::resize_file(path_, 0);
  for (const fs::path& path : change.replaced) fs::remove(draft_of(path));
}

}  // namespace polmd
