// A JSON value. It keeps the large header of the JSON library out of the subcommands.
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include "model/cell.hpp"
#include "physics/vector.hpp"
#include "statistics/estimate.hpp"

namespace polmd::cli {

/// `Json{{"energy_kcal_mol", -1.5}, {"cell", {{"lengths", lengths}}}}` is an object, whose members
/// keep their order. A range is an array. An empty optional and a number that is not finite are
/// null.
class Json {
 public:
  struct Member;

  // NOLINTBEGIN(google-explicit-constructor): values convert as they do in the notation above
  Json();
  Json(std::initializer_list<Member> members);
  Json(bool value);
  Json(double value);
  Json(std::int64_t value);
  Json(std::integral auto value) : Json(static_cast<std::int64_t>(value)) {}
  Json(std::string_view text);
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const std::filesystem::path& path) : Json(path.string()) {}
  Json(const Vec3d& vector);
  Json(const Mat3d& rows);
  Json(const Cell& cell);          ///< its lengths and angles
  Json(const Estimate& estimate);  ///< "value" and "uncertainty"

  template <class Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}

  template <std::ranges::range Range>
  Json(const Range& values) : Json(array()) {
    for (const auto& value : values) append(Json(value));
  }
  // NOLINTEND(google-explicit-constructor)

  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();

  static Json array();
  static Json object();

  void append(Json value);
  void set(std::string_view name, Json value);

  /// On one line. Bytes that are not UTF-8 become U+FFFD.
  std::string text() const;

 private:
  std::unique_ptr<nlohmann::ordered_json> value_;
};

struct Json::Member {
  std::string_view name;
  Json value;
};

}  // namespace polmd::cli
