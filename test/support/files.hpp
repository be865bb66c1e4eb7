// The files that tests read and write.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace polmd::test {

/// The absolute path of a file of the project, such as "params/argon.prm" or "examples/argon". The
/// tests must be started inside a checkout.
std::filesystem::path project_file(const std::filesystem::path& relative);

/// All bytes of a file, which must exist.
std::string contents(const std::filesystem::path& file);

/// A new, empty folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// Creates or replaces a file, and any folders above it. Returns its absolute path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
  std::string read(const std::filesystem::path& name) const { return contents(path_ / name); }
  bool has(const std::filesystem::path& name) const { return exists(path_ / name); }

  /// Copies in a file of the project, or all files of one of its folders.
  void copy_in(const std::filesystem::path& relative) const;

 private:
  std::filesystem::path path_;
};

}  // namespace polmd::test
