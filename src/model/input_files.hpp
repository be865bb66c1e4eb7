// Which files make up an input.
#pragma once

#include <filesystem>
#include <vector>

#include "model/keywords.hpp"

namespace polmd {

struct InputFiles {
  std::filesystem::path coordinates;  ///< .xyz, .arc or .dcd; the extension .xyz may be left out
  std::filesystem::path key = {};     ///< if empty, the one beside the coordinates, if any
  std::vector<std::filesystem::path> parameters = {};  ///< besides those that the key file names
  /// The .xyz file that gives the atoms of a DCD file; if empty, the one of the same base name.
  std::filesystem::path structure = {};
};

/// The folder of the parameter files that come with the engine: installed, or in the checkout.
std::filesystem::path shipped_parameters();

/// The file that a field names, with or without its extension. Throws if there is none.
std::filesystem::path find_named_file(const Record& line, std::size_t field,
                                      std::string_view extension);

/// The key file that `files` names or that lies beside the coordinates; empty if there is none.
std::filesystem::path find_key_file(const InputFiles& files);

/// All parameter files, in the order in which they are read. `key` holds the key file alone.
std::vector<std::filesystem::path> find_parameter_files(const InputFiles& files,
                                                        const Keywords& key);

}  // namespace polmd
