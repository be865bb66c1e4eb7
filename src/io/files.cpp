#include "io/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include "io/input_error.hpp"

namespace polmd {
namespace {

namespace fs = std::filesystem;

fs::path version(const fs::path& path, int number) {
  return number <= 1 ? path : fs::path(fmt::format("{}_{}", path.string(), number));
}

int version_count(const fs::path& path) {
  int count = 0;
  while (is_file(version(path, count + 1))) ++count;
  return count;
}

/// A file open for writing. Errors name `shown`, the file that the user knows.
class OutputFile {
 public:
  OutputFile(const fs::path& path, int flags, const fs::path& shown)
      : failure_("cannot write " + shown.string()),
        descriptor_(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666)) {
    check(descriptor_);
  }
  ~OutputFile() { ::close(descriptor_); }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Returns once the contents are on the disk, since a full one may show no earlier.
  void write(const Pieces& contents) const {
    for (std::string_view rest : contents) {
      while (!rest.empty()) {
        const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
        if (written < 0 && errno == EINTR) continue;
        check(written);
        rest.remove_prefix(written);
      }
    }
    check(::fdatasync(descriptor_));
  }

 private:
  void check(ssize_t result) const {
    if (result < 0) throw std::system_error(errno, std::generic_category(), failure_);
  }

  std::string failure_;
  int descriptor_;
};

}  // namespace

fs::path sibling(const fs::path& path, std::string_view extension) {
  return fs::path(path).replace_extension(extension);
}

fs::path newest_version(const fs::path& path) {
  return version(path, version_count(path));
}

fs::path free_version(const fs::path& path) {
  return version(path, version_count(path) + 1);
}

fs::path complete_name(const fs::path& name, std::string_view extension) {
  if (is_file(name)) return name;
  const fs::path extended = newest_version(fs::path(name).concat(extension));
  return is_file(extended) ? extended : name;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return fs::exists(status) && !fs::is_directory(status);
}

std::ifstream open_file(const fs::path& path) {
  std::ifstream stream(path, std::ios::binary);
  stream.peek();  // a folder opens, but cannot be read
  if (!stream) {
    const std::string cause = std::generic_category().message(errno);
    throw InputError(fmt::format("cannot read {}: {}", path.string(), cause));
  }
  return stream;
}

Source read_source(const fs::path& path) {
  std::ostringstream contents;
  contents << open_file(path).rdbuf();
  return {path.string(), std::move(contents).str()};
}

Draft::Draft(const fs::path& path, const Pieces& contents)
    : target_(fs::weakly_canonical(path)),  // a link stays a link
      draft_(fmt::format("{}.{}.tmp", target_.string(), ::getpid())) {
  try {
    OutputFile(draft_, O_TRUNC, path).write(contents);
    if (is_file(target_)) fs::permissions(draft_, fs::status(target_).permissions());
  } catch (const std::system_error&) {
    ::unlink(draft_.c_str());
    throw;
  }
}

Draft::~Draft() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void Draft::commit() {
  fs::rename(draft_, target_);
  draft_.clear();
}

void replace_file(const fs::path& path, const Pieces& contents) {
  Draft(path, contents).commit();
}

void append_to_file(const fs::path& path, const Pieces& contents) {
  const OutputFile file(path, O_APPEND, path);
  const std::uintmax_t old_size = fs::file_size(path);
  try {
    file.write(contents);
  } catch (const std::system_error&) {
    std::error_code ignored;
    fs::resize_file(path, old_size, ignored);
    throw;
  }
}

}  // namespace polmd
