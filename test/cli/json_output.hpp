// Reads the output of --json, without the large header of the JSON library.
#pragma once

#include <cstddef>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace polmd::test {

/// Values are named by JSON pointers, such as "/frames/0/time_ps". A missing one throws.
class JsonOutput {
 public:
  /// Throws unless the whole text is one valid value.
  explicit JsonOutput(const std::string& text);

  bool has(const std::string& pointer) const;
  double number(const std::string& pointer) const;
  std::string text(const std::string& pointer) const;
  std::size_t size(const std::string& pointer) const;

 private:
  std::shared_ptr<const nlohmann::json> value_;
};

}  // namespace polmd::test
