#include "model/input_files.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include <fmt/format.h>

#include "io/files.hpp"

namespace polmd {
namespace {

namespace fs = std::filesystem;

/// The files that are read although nothing names them: x.ext and tinker.ext beside x.xyz.
std::vector<fs::path> unnamed_files(const InputFiles& files, std::string_view extension) {
  const fs::path& coordinates = files.structure.empty() ? files.coordinates : files.structure;
  std::vector<fs::path> found;
  if (coordinates.empty()) return found;
  for (const fs::path& base : {coordinates, coordinates.parent_path() / "tinker"}) {
    const fs::path path = newest_version(sibling(base, extension));
    if (is_file(path)) found.push_back(path);
  }
  return found;
}

fs::path expand_home(std::string_view name) {
  const char* home = std::getenv("HOME");
  return name.starts_with("~/") && home != nullptr ? fs::path(home) / name.substr(2)
                                                   : fs::path(name);
}

std::optional<fs::path> locate(const fs::path& name, const fs::path& key_file,
                               std::string_view extension = ".prm") {
  for (const fs::path& folder : {fs::path(), key_file.parent_path(), shipped_parameters()}) {
    fs::path path = complete_name(folder / name, extension);
    if (is_file(path)) return path;
  }
  return std::nullopt;
}

/// The folder of the executable or the shared library that this code is part of.
fs::path own_folder() {
  Dl_info symbol{};
  link_map* binary = nullptr;
  dladdr1(reinterpret_cast<void*>(own_folder), &symbol, reinterpret_cast<void**>(&binary),
          RTLD_DL_LINKMAP);
  const bool is_library = *binary->l_name != '\0';
  return fs::canonical(is_library ? binary->l_name : "/proc/self/exe").parent_path();
}

}  // namespace

fs::path find_named_file(const Record& line, std::size_t field, std::string_view extension) {
  const fs::path name = expand_home(line.field(field).text);
  if (const auto path = locate(name, line.keyword.source->name, extension)) return *path;
  throw line.error_at(field, fmt::format("cannot find the file {}", name.string()),
                      line.name == "parameters" && line.size() > 1
                          ? "put a name that holds blanks in quotes"
                          : "a relative name is tried from the working directory, from the key "
                            "file's folder and from " +
                                shipped_parameters().string());
}

fs::path shipped_parameters() {
  static const fs::path folder = own_folder();
  const fs::path installed = folder.parent_path() / "share/polmd/params";
  return fs::exists(installed) ? installed : (folder / POLMD_PARAMS).lexically_normal();
}

fs::path find_key_file(const InputFiles& files) {
  if (!files.key.empty()) return complete_name(files.key, ".key");
  const auto unnamed = unnamed_files(files, ".key");
  return unnamed.empty() ? fs::path() : unnamed.front();
}

std::vector<fs::path> find_parameter_files(const InputFiles& files, const Keywords& key) {
  const auto lines = key.records("parameters");
  const auto says_none = [](const Record& line) {
    return lower_case(line.field(0).text) == "none";
  };
  if (std::ranges::any_of(lines, says_none)) return {};

  std::vector<fs::path> found;
  const auto add = [&](const fs::path& path) {
    std::error_code missing;  // which reading the file reports
    const auto same = [&](const fs::path& other) { return fs::equivalent(path, other, missing); };
    if (std::ranges::none_of(found, same)) found.push_back(path);
  };
  std::ranges::for_each(unnamed_files(files, ".prm"), add);
  for (const fs::path& name : files.parameters) add(locate(name, files.key).value_or(name));
  for (const Record& line : lines) {
    add(find_named_file(line, 0, ".prm"));
    if (line.size() > 1 && locate(expand_home(line.field(1).text), files.key)) {
      throw line.error_at(1, "expected only one file", "give each a parameters line of its own");
    }
  }
  return found;
}

}  // namespace polmd
