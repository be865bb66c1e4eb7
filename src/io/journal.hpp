// Changes to several files that happen all together or not at all, even if the process is killed.
#pragma once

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

struct Replacement {
  std::filesystem::path path;
  std::function<void(const OpenFile&)> write;  ///< all of the new contents, and syncs them
};

/// A file that is locked for as long as a process works on the files beside it, and that describes
/// a change while it is under way.
///
/// A change first appends, and drafts the replacements. Renaming the first draft then decides it:
/// before that moment it is undone, and after it, completed.
class Journal {
 public:
  /// Throws an `InputError` if another process holds the file. Undoes or completes a change that an
  /// earlier one left under way.
  explicit Journal(std::filesystem::path path);
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  /// Writes all files at once. They lie in the journal's folder, and at least one is replaced.
  void change(const std::vector<Addition>& additions, const std::vector<Replacement>& replacements);

 private:
  void announce(const std::vector<Addition>& additions,
                const std::vector<Replacement>& replacements);
  void settle();

  std::filesystem::path path_;
  std::unique_ptr<OpenFile> file_;
};

}  // namespace polmd
