// Changes to several files that happen all together or not at all, even if the process is killed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "io/files.hpp"

namespace polmd {

/// Bytes for the end of a file.
struct Addition {
  std::filesystem::path path;
  Pieces bytes;
  std::string header = {};  ///< overwrites the start of the file, once the bytes are there to stay
};

/// Lines of text. An editor may have left the last line of the file without its end.
Addition added_lines(const std::filesystem::path& path, Pieces lines);

struct Replacement {
  std::filesystem::path path;
  std::function<void(const OpenFile&)> write;  ///< all of the new contents, and syncs them
};

/// Makes a change one of several, in other journals, that all happen or none.
struct JointChange {
  std::int64_t number = 0;  ///< counts such changes from 1
  /// Called once all is written. Returns if the joint change was decided, and throws if not.
  std::function<void()> decide = {};
};

/// A file that is locked for as long as a process works on the files beside it, and that describes
/// a change while it is under way.
///
/// A change first appends, and drafts the replacements. Renaming the first draft then decides it:
/// before that moment it is undone, and after it, completed.
class Journal {
 public:
  /// Throws an `InputError` if another process holds the file. Undoes or completes a change that an
  /// earlier one left under way. `decided` is the number of the last joint change that was decided.
  explicit Journal(std::filesystem::path path, std::int64_t decided = 0);
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  /// Writes all files at once. They lie in the journal's folder, and at least one is replaced.
  void change(const std::vector<Addition>& additions, const std::vector<Replacement>& replacements,
              const JointChange& joint = {});

 private:
  void announce(const std::vector<Addition>& additions,
                const std::vector<Replacement>& replacements, std::int64_t number);
  void settle();

  std::filesystem::path path_;
  std::int64_t decided_;
  std::unique_ptr<OpenFile> file_;
};

}  // namespace polmd
