#include "io/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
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

std::string read_bytes(const fs::path& path, std::uintmax_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  std::ifstream stream = open_file(path);
  stream.seekg(static_cast<std::streamoff>(offset));
  stream.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(stream.gcount());
  return bytes;
}

std::uintmax_t length_of(const fs::path& path) {
  return fs::is_regular_file(path) ? fs::file_size(path) : 0;
}

void require_writable(const fs::path& path) {
  const auto refuse = [&](int cause) {
    throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
  };
  if (::access(fs::absolute(path).parent_path().c_str(), W_OK) != 0) refuse(errno);
  if (fs::is_directory(path)) refuse(EISDIR);
  if (fs::exists(path) && ::access(path.c_str(), W_OK) != 0) refuse(errno);
}

OpenFile::OpenFile(const fs::path& path, int flags, const fs::path& shown)
    : failure_("cannot write " + (shown.empty() ? path : shown).string()),
      descriptor_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  check(descriptor_);
}

OpenFile::~OpenFile() {
  ::close(descriptor_);
}

void OpenFile::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    check(written);
    bytes.remove_prefix(written);
  }
}

void OpenFile::rewind() const {
  check(::lseek(descriptor_, 0, SEEK_SET));
}

void OpenFile::sync() const {
  // Devices, and the folders of some network file systems, have nothing to sync.
  if (::fdatasync(descriptor_) < 0 && errno != EINVAL) check(-1);
}

void OpenFile::store(const Pieces& contents) const {
  for (const std::string& piece : contents) write(piece);
  sync();
}

bool OpenFile::try_lock() const {
  // Any other failure comes from a file system that has no locks, where runs must still start.
  return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool OpenFile::is_removed() const {
  struct stat status{};
  check(::fstat(descriptor_, &status));
  return status.st_nlink == 0;
}

void OpenFile::check(std::int64_t result) const {
  if (result < 0) throw std::system_error(errno, std::generic_category(), failure_);
}

void put_in_place(const fs::path& draft, const fs::path& path) {
  const fs::path target = fs::weakly_canonical(path);
  if (is_file(target)) fs::permissions(draft, fs::status(target).permissions());
  fs::rename(draft, target);
}

void sync_folder_of(const fs::path& path) {
  OpenFile(fs::absolute(path).parent_path(), O_RDONLY).sync();
}

void replace_file(const fs::path& path, const std::function<void(const OpenFile&)>& write) {
  const fs::path draft = fmt::format("{}.{}.tmp", fs::weakly_canonical(path).string(), ::getpid());
  try {
    write(OpenFile(draft, O_WRONLY | O_CREAT | O_TRUNC, path));
    put_in_place(draft, path);
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
}

void replace_file(const fs::path& path, const Pieces& contents) {
  replace_file(path, [&](const OpenFile& file) { file.store(contents); });
}

}  // namespace polmd
