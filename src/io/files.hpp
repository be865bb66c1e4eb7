// File names with Tinker's versions (x.xyz, x.xyz_2, …), and writes that never tear a file.
// Failures to read throw `InputError`; failures to write throw `std::system_error`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>

#include "io/pieces.hpp"
#include "io/source.hpp"

namespace polmd {

/// The path with its last extension replaced: ("d/x.xyz_2", ".arc") gives "d/x.arc".
std::filesystem::path sibling(const std::filesystem::path& path, std::string_view extension);

/// The last of the versions that exist without a gap; the path itself if there is none.
std::filesystem::path newest_version(const std::filesystem::path& path);

/// The first version that does not exist.
std::filesystem::path free_version(const std::filesystem::path& path);

/// The file that a user means by `name`: itself if there is such a file, else the newest version of
/// the name with `extension` added, else `name` unchanged.
std::filesystem::path complete_name(const std::filesystem::path& name, std::string_view extension);

bool is_file(const std::filesystem::path& path);
std::ifstream open_file(const std::filesystem::path& path);
Source read_source(const std::filesystem::path& path);

/// Fewer than `count` if the file ends sooner.
std::string read_bytes(const std::filesystem::path& path, std::uintmax_t offset, std::size_t count);

/// In bytes; 0 if there is no such file.
std::uintmax_t length_of(const std::filesystem::path& path);

/// Throws unless the file could be created, replaced and appended to.
void require_writable(const std::filesystem::path& path);

class OpenFile {
 public:
  /// The flags are those of open(2). Errors name `shown` if it is given: the file that the user
  /// knows.
  OpenFile(const std::filesystem::path& path, int flags, const std::filesystem::path& shown = {});
  ~OpenFile();
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  void write(std::string_view bytes) const;
  /// Later writes overwrite the file from its start.
  void rewind() const;
  /// Returns once all that was written is on the disk, since a full one may show no earlier.
  void sync() const;
  /// Writes and syncs.
  void store(const Pieces& contents) const;

  /// False if another process holds the lock, which lasts until the file is closed.
  bool try_lock() const;
  bool is_removed() const;

 private:
  void check(std::int64_t result) const;

  std::string failure_;
  int descriptor_;
};

/// Renames a draft to `path`. A link stays a link, and permissions stay.
void put_in_place(const std::filesystem::path& draft, const std::filesystem::path& path);

/// Returns once the names in the file's folder are on the disk.
void sync_folder_of(const std::filesystem::path& path);

/// The file holds either its old contents or all of the new, whatever happens meanwhile.
void replace_file(const std::filesystem::path& path, const Pieces& contents);
/// The same for contents that `write` writes and syncs. It may throw.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const OpenFile&)>& write);

}  // namespace polmd
