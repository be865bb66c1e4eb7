#include "support/files.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace polmd::test {

namespace fs = std::filesystem;

fs::path project_file(const fs::path& relative) {
  for (fs::path folder = fs::current_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (exists(folder / "test/support/files.hpp")) return folder / relative;
  }
  throw std::runtime_error("start the tests inside a checkout of polmd");
}

std::string contents(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return bytes.str();
}

TemporaryFolder::TemporaryFolder() {
  std::string name = fs::temp_directory_path() / "polmd-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

fs::path TemporaryFolder::write(const fs::path& name, std::string_view bytes) const {
  fs::path file = path_ / name;
  create_directories(file.parent_path());
  std::ofstream stream(file, std::ios::binary);
  if (!(stream << bytes << std::flush)) throw std::runtime_error("cannot write " + file.string());
  return file;
}

void TemporaryFolder::copy_in(const fs::path& relative) const {
  copy(project_file(relative), path_, fs::copy_options::recursive);
}

}  // namespace polmd::test
