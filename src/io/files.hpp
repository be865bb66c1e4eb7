// File names with Tinker's versions (x.xyz, x.xyz_2, …), and writes that never tear a file.
// Failures to read throw `InputError`; failures to write throw `std::system_error`.
#pragma once

#include <filesystem>
#include <fstream>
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

/// The next contents of a file, on the disk under another name until `commit` puts them in place.
class Draft {
 public:
  Draft(const std::filesystem::path& path, const Pieces& contents);
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  void commit();

 private:
  std::filesystem::path target_, draft_;
};

/// The file holds either its old contents or all of the new, whatever happens meanwhile.
void replace_file(const std::filesystem::path& path, const Pieces& contents);

/// Creates the file if need be. If the write fails, the file is cut back to its old length.
void append_to_file(const std::filesystem::path& path, const Pieces& contents);

}  // namespace polmd
