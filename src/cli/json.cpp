#include "cli/json.hpp"

#include <array>
#include <nlohmann/json.hpp>
#include <utility>

namespace polmd::cli {

using JsonValue = nlohmann::ordered_json;

Json::Json() : value_(std::make_unique<JsonValue>()) {}
Json::Json(bool value) : value_(std::make_unique<JsonValue>(value)) {}
Json::Json(double value) : value_(std::make_unique<JsonValue>(value)) {}
Json::Json(std::int64_t value) : value_(std::make_unique<JsonValue>(value)) {}
Json::Json(std::string_view text) : value_(std::make_unique<JsonValue>(text)) {}
Json::Json(const Vec3d& vector) : Json(std::array{vector.x, vector.y, vector.z}) {}
Json::Json(const Mat3d& rows) : Json(std::array{rows.x, rows.y, rows.z}) {}

Json::Json(const Cell& cell)
    : Json({{"lengths_angstrom", cell.lengths}, {"angles_degree", cell.angles}}) {}

// Drivers take the word "error" in any output for a failure.
Json::Json(const Estimate& estimate)
    : Json({{"value", estimate.value}, {"uncertainty", estimate.error}}) {}

Json::Json(std::initializer_list<Member> members) : Json(object()) {
  for (const auto& [name, value] : members) set(name, value);
}

Json::Json(const Json& other) : value_(std::make_unique<JsonValue>(*other.value_)) {}
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
  value_ = std::move(other.value_);
  return *this;
}

Json Json::array() {
  Json empty;
  *empty.value_ = JsonValue::array();
  return empty;
}

Json Json::object() {
  Json empty;
  *empty.value_ = JsonValue::object();
  return empty;
}

void Json::append(Json value) {
  value_->push_back(std::move(*value.value_));
}

void Json::set(std::string_view name, Json value) {
  (*value_)[std::string(name)] = std::move(*value.value_);
}

std::string Json::text() const {
  return value_->dump(-1, ' ', false, JsonValue::error_handler_t::replace);
}

}  // namespace polmd::cli
