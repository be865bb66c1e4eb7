#include "cli/json_output.hpp"

#include <nlohmann/json.hpp>

namespace polmd::test {

using Pointer = nlohmann::json::json_pointer;

JsonOutput::JsonOutput(const std::string& text)
    : value_(std::make_shared<nlohmann::json>(nlohmann::json::parse(text))) {}

bool JsonOutput::has(const std::string& pointer) const {
  return value_->contains(Pointer(pointer));
}

double JsonOutput::number(const std::string& pointer) const {
  return value_->at(Pointer(pointer)).get<double>();
}

std::string JsonOutput::text(const std::string& pointer) const {
  return value_->at(Pointer(pointer)).get<std::string>();
}

std::size_t JsonOutput::size(const std::string& pointer) const {
  return value_->at(Pointer(pointer)).size();
}

}  // namespace polmd::test
