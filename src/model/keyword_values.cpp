#include "model/keyword_values.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "io/numbers.hpp"

namespace polmd {
namespace {

const Keyword& row_of(const Record& record) {
  return *find_keyword(record.name)->keyword;
}

bool is_one_of(const Token& field, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(field.text)) != words.end();
}

/// A note may follow the number, but neither another number nor a unit that is not the keyword's.
void check_what_follows(const Record& record) {
  if (record.size() < 2) return;
  const Token& next = record.fields[1];
  if (parse_real(next.text)) {
    throw record.error_at(1, "expected only one number",
                          "write decimals with a point, and # before a note");
  }
  const std::string_view help = row_of(record).help;
  if (is_one_of(next, {"nm", "pm", "bohr", "fs", "ps", "ns", "bar", "kbar", "atm", "pa", "kpa",
                       "mpa", "gpa", "rad", "c", "°c", "celsius"}) &&
      !help.ends_with(" " + lower_case(next.text))) {
    throw record.error_at(1, "the value cannot be given in this unit",
                          fmt::format("{}: {}", record.name, help));
  }
}

/// A note or a 1 may follow, but nothing that would read as "off" or as a setting.
void check_flag(const Record& record) {
  if (record.size() == 0) return;
  const Token& next = record.fields[0];
  const double number = parse_real(next.text).value_or(1);
  if (number == 0 || is_one_of(next, {"no", "none", "off", "false", ".false."})) {
    throw record.error_at(0, "this keyword takes no value", "remove the line to turn it off");
  }
  if (number != 1) throw record.error_at(0, "this keyword takes no value");
}

}  // namespace

double real_value(const Record& record) {
  const double number = record.real(0);
  check_what_follows(record);
  const Value value = row_of(record).value;
  if (number <= 0 && (value == Value::positive_real || value == Value::positive_integer)) {
    throw record.error_at(0, "expected a positive number");
  }
  if (number < 0 && (value == Value::nonnegative_real || value == Value::nonnegative_integer)) {
    throw record.error_at(0, "expected a number that is not negative");
  }
  return number;
}

std::int64_t integer_value(const Record& record) {
  const double number = real_value(record);
  if (const auto exact = parse_integer(record.fields[0].text)) return *exact;
  if (number != std::rint(number) || std::abs(number) > 1e15) {
    throw record.error_at(0, "expected a whole number");
  }
  return static_cast<std::int64_t>(number);
}

Choice choice_value(const Record& record) {
  const Keyword& keyword = row_of(record);
  const auto hint = [&] { return fmt::format("give {}", list_choices(keyword)); };
  const auto choice = find_choice(keyword, record.fields);
  if (!choice) {
    throw record.error_at(0, fmt::format("\"{}\" is not a choice", record.field(0).text), hint());
  }
  // A note may follow, but not what looks like more of the value, as in "polarization opt 3".
  if (record.size() > 1 && (parse_real(record.fields[1].text) ||
                            find_choice(keyword, std::span(record.fields).subspan(1)))) {
    throw record.error_at(1, "expected only one choice on a line", hint());
  }
  return *choice;
}

void check_value(const Record& record) {
  switch (row_of(record).value) {
    case Value::none:
      check_flag(record);
      break;
    case Value::real:
    case Value::positive_real:
    case Value::nonnegative_real:
      real_value(record);
      break;
    case Value::integer:
    case Value::positive_integer:
    case Value::nonnegative_integer:
      integer_value(record);
      break;
    case Value::choice:
    case Value::term_switch:
      choice_value(record);
      break;
    case Value::numbers:
    case Value::whole_numbers:
    case Value::labelled:
    case Value::text:
      break;
  }
}

}  // namespace polmd
